// The including shader defines `beyond_edge`: how far outside the hole an offset from its centre is.

#include "focus_linear.gdshaderinc"
#include "focus_wipe_blocks.gdshaderinc"

uniform vec4 color : source_color;
uniform vec4 border_color : source_color;
uniform float softness;
uniform float border;
uniform bool shut;

void fragment() {
	vec2 at = block_center(pixel);
	float beyond = beyond_edge(at - block_center(target * screen_size));
	for (int i = 1; i < target_count; i++) {
		beyond = min(beyond, beyond_edge(at - block_center(targets[i] * screen_size)));
	}
	beyond = in_whole_blocks(beyond);
	COLOR = mix(FOCUS_SRGB(color), FOCUS_SRGB(border_color), clamp(softness + border - beyond + 0.5, 0.0, min(border, 1.0)));
	COLOR.a *= smoothstep(-0.5, softness + 0.5, beyond);
	// Antialiasing would leave the pixel on the centre ajar.
	if (shut) {
		COLOR = FOCUS_SRGB(color);
	}
	COLOR = FOCUS_BLENDED(COLOR);
}
