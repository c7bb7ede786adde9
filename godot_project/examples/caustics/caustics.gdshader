// Waves focus the sun into a net of bright lines: here, where two bent patterns pass through zero.
shader_type canvas_item;

float net(vec2 at, float time) {
	at += 0.7 * sin(at.yx * vec2(0.83, 1.07) + time * vec2(0.9, -0.7));
	at += 0.3 * sin(at.yx * vec2(1.9, 1.6) - time * 1.1);
	return pow(1.0 - abs(sin(at.x) + sin(at.y) + sin(0.7 * (at.x - at.y))) / 3.0, 9.0);
}

void fragment() {
	float light = net(UV * 34.0, TIME) + 0.5 * net(UV.yx * 53.0 + 4.0, TIME * 1.3);
	COLOR = vec4(vec3(0.3 + 0.55 * light), 1.0);
}
