// Sunlight on the bed of a pond.
shader_type canvas_item;

void fragment() {
	vec2 point = (UV * 2.0 - 1.0) * 9.0;
	float light = 0.0;
	for (int i = 0; i < 3; i++) {
		point = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8)) * point * 1.17;
		point += 0.55 * sin(point.yx * 0.9 + TIME * (0.7 + 0.2 * float(i)));
		light += pow(1.0 - abs(sin(point.x) + sin(point.y)) * 0.5, 9.0);
	}
	vec3 color = mix(vec3(0.03, 0.36, 0.5), vec3(0.62, 1.0, 0.95), min(light * 0.55, 1.0));
	COLOR = vec4(color, 1.0 - smoothstep(0.72, 1.0, length(UV * 2.0 - 1.0)));
}
