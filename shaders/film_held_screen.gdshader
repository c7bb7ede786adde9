// Shows the film frame that the back buffer still holds.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;

void fragment() {
	COLOR = vec4(textureLod(screen, SCREEN_UV, 0.0).rgb, 1.0);
}
