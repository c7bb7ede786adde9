// The beam's light once haze has scattered it: spread wide, and pale. Writes the root of the light.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

// The framed picture in sRGB.
uniform sampler2D framed : filter_linear, repeat_disable;
// The margin round the frame, in UV.
uniform vec2 border;

const int TAPS = 24;
// The blur's deviation, in margins.
const float SPREAD = 0.8;
const float PALENESS = 0.5;

void fragment() {
	vec3 light = vec3(0.0);
	vec2 way = vec2(1.0, 0.0);
	for (int i = 0; i < TAPS; i++) {
		// Points along a spiral, which crowd as a bell curve does.
		float reach = sqrt(-2.0 * log((float(i) + 0.5) / float(TAPS)));
		vec3 color = textureLod(framed, UV + way * border * (reach * SPREAD), 0.0).rgb;
		light += color * color * (0.74 + 0.26 * color);
		way = way * -0.737369 + vec2(-way.y, way.x) * 0.67549;
	}
	vec2 inside = smoothstep(0.0, 1.0, min(UV, 1.0 - UV) / border);
	light *= inside.x * inside.y / float(TAPS);
	COLOR = vec4(sqrt(mix(light, vec3(luma(light)), PALENESS)), 1.0);
}
