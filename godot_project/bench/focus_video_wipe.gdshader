// The per-pixel work of the video's wipe: one distance over the whole screen.
shader_type canvas_item;

uniform vec2 target;
uniform float intensity;

void fragment() {
	vec2 screen_size = 1.0 / SCREEN_PIXEL_SIZE;
	float beyond = length((SCREEN_UV - target) * screen_size) - intensity * length(screen_size);
	COLOR = vec4(0.0, 0.0, 0.0, clamp(beyond + 1.0, 0.0, 1.0));
}
