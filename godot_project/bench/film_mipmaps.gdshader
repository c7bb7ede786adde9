// A baseline: the least that any glow can do, which is one more read, of the screen's mipmaps.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap, repeat_disable;

void fragment() {
	COLOR = vec4(max(textureLod(screen, SCREEN_UV, 0.0).rgb, textureLod(screen, SCREEN_UV, 4.0).rgb), 1.0);
}
