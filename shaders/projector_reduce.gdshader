// Makes a picture smaller by averaging its light. Writes sRGB.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

uniform sampler2D picture : filter_linear, repeat_disable;
uniform bool picture_is_linear;
// The taps along each side of one of our pixels. Each averages four texels.
uniform int taps;

void fragment() {
	vec3 sum = vec3(0.0);
	vec2 stride = SCREEN_PIXEL_SIZE / float(taps);
	vec2 first = UV + (stride - SCREEN_PIXEL_SIZE) / 2.0;
	for (int y = 0; y < taps; y++) {
		for (int x = 0; x < taps; x++) {
			vec3 color = textureLod(picture, first + stride * vec2(ivec2(x, y)), 0.0).rgb;
			// A square is near enough to sRGB for an average.
			sum += picture_is_linear ? color : color * color;
		}
	}
	sum /= float(taps * taps);
	COLOR = vec4(sqrt(sum), 1.0);
	if (picture_is_linear) {
		COLOR.rgb = to_srgb(sum);
	}
}
