// The spotlight when it only dims, which needs no copy of the screen.
shader_type canvas_item;
render_mode unshaded;

#include "focus_spotlight.gdshaderinc"
#include "focus_linear.gdshaderinc"

void fragment() {
	vec2 shown = shade_and_outline_at(pixel);
	vec4 shade = vec4(FOCUS_SRGB(color).rgb, mix(color.a * shown.x, 1.0, shown.y));
	if (shown.y > 0.0) {
		shade.rgb = mix(shade.rgb, FOCUS_SRGB(outline_color).rgb, shown.y / shade.a);
	}
	COLOR = FOCUS_BLENDED(shade);
}
