// The per-pixel work of the video's blur: one read of the screen's mipmaps.
shader_type canvas_item;

uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;
uniform vec2 target;
uniform float intensity;

void fragment() {
	COLOR = textureLod(screen, SCREEN_UV, 6.0 * intensity * distance(UV, target) / sqrt(2.0));
}
