// A cone of hazy light that falls from above the title.
shader_type canvas_item;

uniform sampler2D noise : repeat_enable, filter_linear;

void fragment() {
	float across = (UV.x - 0.5) / (UV.y + 0.22);
	float rays = texture(noise, vec2(across * 0.35 + TIME * 0.004, TIME * 0.008 + UV.y * 0.03)).r;
	float light = (1.0 - smoothstep(0.15, 0.62, abs(across))) * (0.6 + 0.7 * rays) * exp(-UV.y * 2.6);
	COLOR = vec4(mix(vec3(0.035, 0.03, 0.08), vec3(0.09, 0.05, 0.15), UV.y) + vec3(0.5, 0.38, 0.24) * light, 1.0);
}
