// Copies a finished frame between two viewports of one size.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D frame : filter_nearest, repeat_disable;

void fragment() {
	COLOR = textureLod(frame, SCREEN_UV, 0.0);
}
