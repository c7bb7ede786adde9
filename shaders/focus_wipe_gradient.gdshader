shader_type canvas_item;
render_mode unshaded;

#include "focus.gdshaderinc"
#include "focus_linear.gdshaderinc"
#include "focus_wipe_blocks.gdshaderinc"

uniform vec4 color : source_color;
uniform vec4 border_color : source_color;
// When each point is covered, from -0.5 to 0.5. A sign of -1 turns the order round.
uniform sampler2D gradient : filter_linear, repeat_disable;
uniform float gradient_sign;
// The level that the cover has reached, from 0. The two widths are in levels too.
uniform float front;
uniform float softness;
uniform float border;
uniform bool shut;

void fragment() {
	float level = 0.5 + gradient_sign * textureLod(gradient, block_center(pixel) / screen_size, 0.0).r;
	float pixel_width = pixel_size > 0.0 ? 1e-7 : clamp(fwidth(level), 1e-4, 0.01);
	float behind = shut ? 1e3 : front - level;
	float rim = clamp((softness + border - behind) / pixel_width + 1.0, 0.0, min(border / pixel_width, 1.0));
	vec4 cover = mix(FOCUS_SRGB(color), FOCUS_SRGB(border_color), rim);
	cover.a *= smoothstep(0.0, softness + pixel_width, behind);
	COLOR = FOCUS_BLENDED(cover);
}
