shader_type canvas_item;
render_mode unshaded, blend_mul;

#include "film_marks.gdshaderinc"

void fragment() {
	float factor = 1.0 - ink(length(vec2(dFdx(point.x), dFdy(point.x))));
	COLOR = vec4(vec3(linear_canvas ? pow(factor, 2.1) : factor), 1.0);
}
