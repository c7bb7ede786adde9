// The spotlight when it only dims, which needs no copy of the screen.
shader_type canvas_item;
render_mode unshaded;

#include "focus_spotlight.gdshaderinc"
#include "focus_linear.gdshaderinc"

void fragment() {
	vec4 shade = vec4(FOCUS_SRGB(color).rgb, color.a * shade_at(pixel));
	COLOR = FOCUS_BLENDED(shade);
}
