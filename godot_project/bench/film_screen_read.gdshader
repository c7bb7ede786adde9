// A baseline: the least that any shader which reads the screen can do.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;

void fragment() {
	COLOR = vec4(textureLod(screen, SCREEN_UV, 0.0).rgb, 1.0);
}
