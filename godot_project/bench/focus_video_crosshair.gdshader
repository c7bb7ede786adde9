// The per-pixel work of the video's crosshair: two glows over the whole screen.
shader_type canvas_item;

uniform vec2 target;
uniform float intensity;

void fragment() {
	vec2 glow = SCREEN_PIXEL_SIZE / abs(UV - target);
	COLOR = vec4(1.0, 1.0, 1.0, (glow.x + glow.y) * intensity);
}
