// One level of a sun's slide: the share of light that a picture lets through, in linear light, with a border of one texel.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

// The picture, with its colours premultiplied by alpha.
uniform sampler2D picture : filter_linear, repeat_disable;
uniform bool picture_is_linear;
// In texels, without the border.
uniform vec2 level_size;
// The samples across and down each texel.
uniform vec2 taps;
uniform float opacity;
uniform bool fades_in_srgb;
// Whether the border holds the opposite edge.
uniform bool wraps;
// Unless it is 0, greys are drawn towards this many even steps.
uniform float steps;

void fragment() {
	vec2 texel = floor(UV * (level_size + 2.0)) - 1.0;
	texel = wraps ? floor(mod(texel + 0.5, level_size)) : clamp(texel, vec2(0.0), level_size - 1.0);
	vec3 sum = vec3(0.0);
	for (float y = 0.5; y < taps.y; y += 1.0) {
		for (float x = 0.5; x < taps.x; x += 1.0) {
			vec3 color = textureLod(picture, (texel + vec2(x, y) / taps) / level_size, 0.0).rgb;
			sum += clamp(picture_is_linear ? color : to_linear(color), 0.0, 1.0);
		}
	}
	vec3 light = sum / (taps.x * taps.y);
	if (fades_in_srgb && opacity < 1.0) {
		light = to_linear(mix(vec3(1.0), to_srgb(light), opacity));
	} else {
		light = mix(vec3(1.0), light, opacity);
	}
	if (steps > 0.0) {
		// A short slope between steps keeps their outlines smooth. It starts past the middle, so that a half is on a step.
		light = (floor(light * steps) + clamp((fract(light * steps) - 0.55) * 5.0, 0.0, 1.0)) / steps;
	}
	COLOR = vec4(light, 1.0);
}
