shader_type canvas_item;
render_mode unshaded;

#include "focus.gdshaderinc"
#include "focus_linear.gdshaderinc"

uniform vec4 color : source_color;

void fragment() {
	vec4 cover = FOCUS_SRGB(color);
	cover.a *= intensity;
	COLOR = FOCUS_BLENDED(cover);
}
