// Comes before a blur with HDR 2D. Blurring linear light would let the bright parts spread over the dark.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;

void fragment() {
	vec4 seen = textureLod(screen, SCREEN_UV, 0.0);
	float coverage = coverage_of(seen);
	COLOR = vec4(to_srgb(seen.rgb / coverage) * coverage, seen.a);
}
