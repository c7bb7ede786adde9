// Draws the back of the frame's pyramid, so only the pixels that it covers are shaded, and adds
// light to the scene behind those pixels.

#include "projector_light.gdshaderinc"
#include "projector_clearness.gdshaderinc"
#include "projector_z_clip.gdshaderinc"

// These two are read through macros, and only in `fragment()`. Godot 4.4's Compatibility declares them after a
// material's other functions, and with XR they can't be passed to one.
uniform sampler2D depth_texture : hint_depth_texture, filter_nearest, repeat_disable;
#define DEPTH_AT(uv) true_depth(textureLod(depth_texture, uv, 0.0).r)
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform float screen_gain;
#define STORED_AT(uv) (textureLod(screen, uv, 0.0).rgb * screen_gain)
#elif defined(NEGATIVE)
uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
#define STORED_AT(uv) textureLod(screen, uv, 0.0).rgb
#else
#define STORED_AT(uv) vec3(0.0)
#endif

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform vec2 tone_numerator;
uniform vec3 tone_denominator;
uniform float tone_exposure;

vec3 tonemapped(vec3 x) {
#ifdef LINEAR_TONES
	return x;
#else
	return x * (tone_numerator.x * x + tone_numerator.y) / (x * (tone_denominator.x * x + tone_denominator.y) + tone_denominator.z);
#endif
}

vec3 untonemapped(vec3 y) {
#ifdef LINEAR_TONES
	return y;
#else
	vec3 a = max(tone_numerator.x - tone_denominator.x * y, 0.0);
	vec3 b = tone_numerator.y - tone_denominator.y * y;
	vec3 c = tone_denominator.z * y;
	return 2.0 * c / max(b + sqrt(b * b + 4.0 * a * c), 1e-5);
#endif
}
#endif

// The step in the colour buffer that adds `light` to a pixel that holds `stored`.
vec3 added_light(vec3 light, vec3 stored) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer adds after tonemapping and sRGB.
	vec3 before = untonemapped(to_linear(stored));
	vec3 after = to_srgb(tonemapped(max(before + light * tone_exposure, 0.0)));
#ifdef LINEAR_TONES
	return after - stored;
#else
	return after - to_srgb(tonemapped(before));
#endif
#else
	return light;
#endif
}

#ifdef NEGATIVE
// Blending can only dim all channels alike, so this dims by the most that any needs and gives back the rest.
vec4 removed_light(vec3 light, vec3 stored) {
	vec3 before = max(stored, 1e-5);
	vec3 lost = clamp(-added_light(-light, stored) / before, 0.0, 1.0);
	float most = max(lost.r, max(lost.g, lost.b));
	return vec4(before * (most - lost), most);
}
#endif

// The ALBEDO that reaches the colour buffer as `stored`.
vec3 albedo_to_blend(vec3 stored) {
#ifdef LINEAR_TONES
	// A fit to the formula below, within half a level of 255 and with no powers to take.
	vec3 rest = clamp(1.0 - stored, 0.0, 1.0);
	vec3 squared = rest * rest;
	vec3 fourth = squared * squared;
	return max(stored, 0.0) + 0.0268 * fourth * fourth * squared * step(1e-4, stored);
#elif CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return albedo_of(untonemapped(from_color_buffer(max(stored, 0.0))) / tone_exposure);
#else
	return stored;
#endif
}

// Worked out for each pixel, since a phone may leave a material room for only one varying.
mat4 light_from_view(mat4 light, mat4 camera) {
	mat3 turn = transpose(mat3(light));
	mat4 view_to_light = mat4(turn * mat3(camera));
	view_to_light[3] = vec4(turn * (camera[3].xyz - light[3].xyz), 1.0);
	return view_to_light;
}

#ifndef OWN_VERTEX
void vertex() {
	vec3 corner = VERTEX * vec3(extent + margin, 1.0) * (light_range + apex_setback) + vec3(0.0, 0.0, apex_setback);
	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(corner, 1.0);
	VERTEX = NOWHERE;
	// The camera's far plane must not cut the back off the pyramid.
	bool orthogonal = PROJECTION_MATRIX[3][3] == 1.0;
	POSITION.z = orthogonal ? 0.5 : max(POSITION.z, clip_depth(1e-5) * POSITION.w);
	if (!is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX)) {
		POSITION = OFF_SCREEN;
	}
}
#endif
