// The spotlight when it only dims, which needs no copy of the screen.
shader_type canvas_item;
render_mode unshaded;

#include "focus_spotlight.gdshaderinc"

void fragment() {
	COLOR = vec4(color.rgb, color.a * shade_at(pixel));
}
