shader_type canvas_item;
#ifdef KEEPS_ALPHA
render_mode unshaded, blend_premul_alpha;

uniform sampler2D screen : hint_screen_texture, filter_nearest;
#else
render_mode unshaded;
#endif

#include "film_marks.gdshaderinc"

void fragment() {
	float opacity = ink(length(vec2(dFdx(point.x), dFdy(point.x))));
	COLOR = vec4(1.0, 1.0, 1.0, linear_canvas ? pow(opacity, 1.6) : opacity);
#ifdef KEEPS_ALPHA
	// It adds the light that the picture lacks to be white, and no alpha.
	vec4 under = textureLod(screen, SCREEN_UV, 0.0);
	COLOR = vec4(max(under.a - under.rgb, 0.0) * COLOR.a, 0.0);
#endif
}
