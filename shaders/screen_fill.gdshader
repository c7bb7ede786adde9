// The parts of the screen that a wipe has wholly covered.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform vec4 color : source_color;

void fragment() {
	COLOR = color;
}
