// The light that halation spreads: the picture's brightness, blurred, and shrunk towards `glow_center`. It is drawn inside
// a mask, and so into the back buffer. Lengths are in the picture's units, unless they are said to be pixels.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D screen : filter_linear, repeat_disable;
#else
uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
#endif
uniform bool linear_canvas;
uniform vec2 glow_center;
uniform float glow_shrink;
// The corners of the part of the picture that may be read.
uniform vec4 glow_limits;
// All taps weigh the same.
uniform vec2 glow_taps[55];
uniform int glow_tap_count;
uniform mat2 units_to_pixels;

varying vec2 place;

void vertex() {
	place = VERTEX;
}

void fragment() {
	vec2 corner_pixel = SCREEN_UV / SCREEN_PIXEL_SIZE - units_to_pixels * place;
	vec2 source = glow_center + (place - glow_center) * glow_shrink;
	vec3 sum = vec3(0.0);
	for (int i = 0; i < glow_tap_count; i++) {
		vec2 pixel = corner_pixel + units_to_pixels * clamp(source + glow_taps[i], glow_limits.xy, glow_limits.zw);
		// A read where four pixels meet leaves no fine pattern to shimmer.
		sum += textureLod(screen, floor(pixel + 0.5) * SCREEN_PIXEL_SIZE, 0.0).rgb;
	}
	vec3 around = sum / float(glow_tap_count);
	float level = luma(linear_canvas ? to_srgb(around) : around);
#ifdef GLOW_IN_ALPHA
	COLOR = vec4(textureLod(screen, SCREEN_UV, 0.0).rgb, level);
#else
	COLOR = vec4(level);
#endif
}
