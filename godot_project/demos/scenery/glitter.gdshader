// The path of glints that a low sun or moon lays on water.
shader_type canvas_item;
render_mode blend_add;

uniform sampler2D noise : repeat_enable, filter_linear;

void fragment() {
	float across = (UV.x - 0.5) / (0.22 + 0.3 * UV.y);
	float depth = log(UV.y + 0.25);
	float waves = texture(noise, vec2(across * 0.09, depth * 3.2 - TIME * 0.03)).r
		+ texture(noise, vec2(UV.x * 0.3 + 0.4, depth * 4.3 + TIME * 0.02)).r;
	float path = max(1.0 - across * across, 0.0);
	COLOR.a *= (smoothstep(1.0, 1.08, waves * (0.5 + 0.5 * path) - 0.12 * UV.y) * 0.8 + 0.16 * path * path) * (1.0 - UV.y);
}
