shader_type canvas_item;
render_mode unshaded;

#include "film_marks.gdshaderinc"

void fragment() {
	float opacity = ink(length(vec2(dFdx(point.x), dFdy(point.x))));
	COLOR = vec4(1.0, 1.0, 1.0, linear_canvas ? pow(opacity, 1.6) : opacity);
}
