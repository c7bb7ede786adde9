shader_type canvas_item;
render_mode blend_add;

uniform sampler2D noise : repeat_enable, filter_linear;

vec3 curtain(vec2 uv, float hem, float phase) {
	float fold = sin(uv.x * 9.0 + phase + TIME * 0.1) * 0.13 + sin(uv.x * 23.0 + phase * 2.0 - TIME * 0.17) * 0.04;
	float height = hem + fold - uv.y;
	float rays = texture(noise, vec2(uv.x * 3.0 + uv.y * 0.12 + TIME * 0.006, phase + TIME * 0.004)).r;
	float light = smoothstep(-0.03, 0.04, height) * exp(-max(height, 0.0) * (9.0 - 6.0 * rays)) * (0.35 + rays);
	return mix(vec3(0.15, 0.95, 0.6), vec3(0.6, 0.25, 0.95), smoothstep(0.03, 0.4, height)) * light;
}

void fragment() {
	COLOR = vec4(curtain(UV, 0.58, 0.6) * 0.55 + curtain(UV, 0.36, 3.3) * 0.3, 1.0);
}
