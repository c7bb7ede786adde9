// With HDR 2D the engine blends in linear light, where a shade looks weaker and a glow stronger.
// The controller then defines LINEAR_2D, and the effect blends as it would in sRGB.
//
// FOCUS_SRGB(color) is a `source_color` in sRGB. FOCUS_BLENDED(color) is what to write to COLOR for such a colour.

#ifdef LINEAR_2D
#include "color.gdshaderinc"

uniform sampler2D linear_screen : hint_screen_texture, filter_nearest;

// The alpha stays, for a transparent viewport's sake. The colour makes up the difference, and may be negative.
vec4 blended_in_srgb(vec4 over, vec2 uv) {
	vec3 under = textureLod(linear_screen, uv, 0.0).rgb;
	vec3 wanted = to_linear(mix(to_srgb(under), over.rgb, over.a));
	return vec4((wanted - under * (1.0 - over.a)) / max(over.a, 1e-3), over.a);
}

#define FOCUS_SRGB(value) vec4(to_srgb((value).rgb), (value).a)
#define FOCUS_BLENDED(value) blended_in_srgb(value, SCREEN_UV)
#else
#define FOCUS_SRGB(value) (value)
#define FOCUS_BLENDED(value) (value)
#endif
