// Draws the back of the frame's pyramid, so only the pixels that it covers are shaded, and adds
// light to the scene behind those pixels.

#include "projector_light.gdshaderinc"

uniform sampler2D depth_texture : hint_depth_texture, filter_nearest, repeat_disable;

// Exponential density, volumetric density, volumetric length.
uniform vec3 fog_density;
// Begin, end, curve, density.
uniform vec4 fog_depth;
// Height, density.
uniform vec2 fog_height;

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform vec2 tone_numerator;
uniform vec3 tone_denominator;
uniform float tone_exposure;

vec3 tonemapped(vec3 x) {
	return x * (tone_numerator.x * x + tone_numerator.y) / (x * (tone_denominator.x * x + tone_denominator.y) + tone_denominator.z);
}

vec3 untonemapped(vec3 y) {
	vec3 a = max(tone_numerator.x - tone_denominator.x * y, 0.0);
	vec3 b = tone_numerator.y - tone_denominator.y * y;
	vec3 c = tone_denominator.z * y;
	return 2.0 * c / max(b + sqrt(b * b + 4.0 * a * c), 1e-5);
}
#endif

// The ALBEDO that adds `light` to a pixel. `unseen` is light that was added after the screen's copy.
vec3 added_light(vec3 light, vec3 unseen, vec2 screen_uv) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer adds after tonemapping and sRGB, so work out the step that it has to take there.
	vec3 before = untonemapped(to_linear(textureLod(screen, screen_uv, 0.0).rgb)) + unseen * tone_exposure;
	vec3 rise = to_srgb(tonemapped(before + light * tone_exposure)) - to_srgb(tonemapped(before));
	vec3 linear = untonemapped(pow((max(rise, 0.0) + 0.055) / 1.055, vec3(2.4))) / tone_exposure;
	// Its own sRGB decoding is a cubic, which one Newton step undoes.
	vec3 x = to_srgb(linear) + 0.015;
	return x - (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - linear) / (x * (x * 0.915918 + 1.364342) + 0.012523);
#else
	return light;
#endif
}

float fog_clearness(float reach, float height) {
	float clearness = exp(-reach * fog_density.x - min(reach, fog_density.z) * fog_density.y);
	if (fog_depth.w > 0.0) {
		clearness *= 1.0 - min(pow(smoothstep(fog_depth.x, fog_depth.y, reach), fog_depth.z) * fog_depth.w, 1.0);
	}
	return min(clearness, exp(min((height - fog_height.x) * fog_height.y, 0.0)));
}

varying flat mat4 clip_to_light;
varying flat vec3 eye;
varying flat vec4 light_to_height;

void vertex() {
	mat4 view_to_light = inverse(MODELVIEW_MATRIX);
	clip_to_light = view_to_light * INV_PROJECTION_MATRIX;
	eye = view_to_light[3].xyz;
	light_to_height = transpose(MODEL_MATRIX)[1];

	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX * vec3(extent, 1.0) * light_range, 1.0);
	VERTEX = NOWHERE;
	// The camera's far plane must not cut the back off the pyramid.
	bool orthogonal = PROJECTION_MATRIX[3][3] == 1.0;
	POSITION.z = orthogonal ? 0.5 : max(POSITION.z, clip_depth(1e-5) * POSITION.w);
	if (is_lens_camera(CAMERA_VISIBLE_LAYERS)) {
		POSITION = vec4(2.0, 2.0, 2.0, 1.0);
	}
}

vec3 position_at(mat4 unproject, vec2 uv, float depth) {
	vec4 position = unproject * vec4(uv * 2.0 - 1.0, clip_depth(depth), 1.0);
	return position.xyz / position.w;
}
