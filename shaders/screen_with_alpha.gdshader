// Puts the screen into the back buffer with its alpha, which the engine's copy leaves out on Forward+ and Mobile. It is
// drawn inside a mask, where those two give the viewport itself as the screen.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;

void fragment() {
	COLOR = textureLod(screen, SCREEN_UV, 0.0);
}
