// Frames and defocuses the picture. Writes sRGB light; black is no light.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"
#include "projector_frame.gdshaderinc"

// The picture. Its colours are premultiplied, so what is transparent is already black.
uniform sampler2D picture : filter_linear, repeat_disable;
uniform bool picture_is_linear;
uniform bool picture_is_nearest;
// Half of the lens plane that this texture spans.
uniform vec2 extent;
uniform float blur_radius;
uniform int blur_taps;

const float GOLDEN_ANGLE = 2.399963;

vec3 picture_at(vec2 point) {
	vec3 color = textureLod(picture, point * 0.5 + 0.5, 0.0).rgb;
	if (picture_is_linear) {
		color = to_srgb(color);
	}
	return color;
}

// A lens spreads a point over a disc, and adds light in linear, which squaring comes close to.
vec3 defocused(vec2 point) {
	vec3 sum = vec3(0.0);
	for (int i = 0; i < blur_taps; i++) {
		float angle = float(i) * GOLDEN_ANGLE;
		vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(i) + 0.5) / float(blur_taps));
		vec3 color = picture_at(point + offset * blur_radius / proportions);
		sum += color * color;
	}
	return sqrt(sum / float(blur_taps));
}

// Moves the point to its texel's middle, except within one of our pixels of the next texel.
vec2 sharpened(vec2 point, vec2 pixel) {
	vec2 half_size = vec2(textureSize(picture, 0)) * 0.5;
	vec2 texel = (point + 1.0) * half_size;
	vec2 seam = round(texel);
	return (seam + clamp((texel - seam) / min(pixel * half_size, 1.0), -0.5, 0.5)) / half_size - 1.0;
}

void fragment() {
	vec2 lens_point = (UV * 2.0 - 1.0) * vec2(extent.x, -extent.y);
	vec2 point = picture_point(lens_point);
	vec2 pixel = fwidth(point);
	float light = frame_opening(point, max(2.0 * blur_radius, 1.5 * pixel.y * proportions.y));
	COLOR = vec4(0.0, 0.0, 0.0, 1.0);
	if (light > 0.0) {
		if (blur_taps > 1) {
			COLOR.rgb = defocused(point);
		} else {
			COLOR.rgb = picture_at(picture_is_nearest ? sharpened(point, pixel) : point);
		}
		COLOR.rgb *= pow(light * edge_gain(lens_point) / evening.y, 1.0 / 2.2);
	}
}
