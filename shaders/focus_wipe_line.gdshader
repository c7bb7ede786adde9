shader_type canvas_item;
render_mode unshaded;

#include "focus.gdshaderinc"
#include "focus_linear.gdshaderinc"
#include "focus_wipe_blocks.gdshaderinc"

uniform vec4 color : source_color;
uniform vec4 border_color : source_color;
// The edge travels along `direction`, and has come as far as `front`. Lengths are in pixels.
uniform vec2 direction;
uniform float front;
uniform float softness;
uniform float border;
uniform bool shut;

void fragment() {
	float behind = shut ? 1e6 : in_whole_blocks(front - dot(block_center(pixel), direction));
	float rim = clamp(softness + border - behind + 0.5, 0.0, min(border, 1.0));
	vec4 cover = mix(FOCUS_SRGB(color), FOCUS_SRGB(border_color), rim);
	cover.a *= smoothstep(-0.5, softness + 0.5, behind);
	COLOR = FOCUS_BLENDED(cover);
}
