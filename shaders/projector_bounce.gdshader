// Bounce on Compatibility, which can't read the lamp back without waiting: lights what the depth buffer holds.
// The mesh is a square.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

#define OWN_VERTEX
#include "projector_volume.gdshaderinc"
#include "projector_bounce_format.gdshaderinc"

uniform sampler2D lamp : filter_nearest, repeat_disable;
uniform float bounce_energy;
uniform vec3 ambient;

// The lamp that stands for the lit surface, in the camera's space. `lamp_place.w` is the range.
varying flat vec3 lamp_light;
varying flat vec4 lamp_place;
varying flat vec3 lamp_direction;
// What the room gives back in turn: its place, and its share of `lamp_light`. The numbers are those of `bounce_lights.rs`.
varying flat vec4 fill;

float lamp_number(int index) {
	return decode_number(texelFetch(lamp, ivec2(index, 0), 0).rg);
}

vec3 lamp_vector(int index) {
	return vec3(lamp_number(index), lamp_number(index + 1), lamp_number(index + 2));
}

void vertex() {
	lamp_light = lamp_vector(0) * light_color * (bounce_energy * distance_fade(length(MODELVIEW_MATRIX[3].xyz)) / EXPOSURE);
	lamp_place = vec4((MODELVIEW_MATRIX * vec4(lamp_vector(3), 1.0)).xyz, lamp_number(9));
	lamp_direction = mat3(MODELVIEW_MATRIX) * lamp_vector(6);
	float radius = max(lamp_number(10), 1e-3);
	fill = vec4(lamp_place.xyz + lamp_direction * 1.5 * radius, 0.07 / radius / max(bounce_energy, 1.0));
	bool shows = luma(lamp_light) > 1e-5 && is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX);
	POSITION = shows ? vec4(VERTEX.xy, 0.5, 1.0) : OFF_SCREEN;
	VERTEX = NOWHERE;
}

float window(vec3 way) {
	float share = dot(way, way) / (lamp_place.w * lamp_place.w);
	float left = max(1.0 - share * share, 0.0);
	return left * left;
}

void fragment() {
	float depth = DEPTH_AT(SCREEN_UV);
	vec3 position = position_at(INV_PROJECTION_MATRIX, vec3(SCREEN_UV, depth));
	vec3 across = cross(dFdx(position), dFdy(position));
	vec3 to_lamp = lamp_place.xyz - position;
	vec3 to_fill = fill.xyz - position;
	vec2 sent = vec2(max(dot(-to_lamp, lamp_direction), 0.0) / dot(to_lamp, to_lamp) * window(to_lamp), fill.w * window(to_fill));
	if (depth <= 0.0 || sent.x + sent.y <= 0.0) {
		discard;
	}
	vec3 normal = normalize(across) * -sign(dot(across, position));
	vec2 facing = max(vec2(dot(normal, normalize(to_lamp)), dot(normal, normalize(to_fill))), 0.0);
	// Across an outline the slope belongs to neither surface.
	facing = mix(vec2(0.3), facing, smoothstep(0.02, 0.08, dot(normal, normalize(-position))));

	vec3 stored = STORED_AT(SCREEN_UV);
#ifdef LINEAR_TONES
	// A square is near enough to sRGB for a light that is a guess, and every pixel of the screen pays for this.
	vec3 root = stored + 0.02;
	vec3 before = (root * root - 0.0004) / 1.15;
#elif CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 before = untonemapped(to_linear(stored)) / tone_exposure;
#else
	vec3 before = vec3(0.0);
#endif
	// What the ambient light shows of the surface's colour. With none, it counts as grey. Other lights make
	// it seem paler than it is, hence the low limit.
	vec3 albedo = (before + 0.0003) / (ambient + 0.001);
	albedo /= max(2.0 * max(albedo.r, max(albedo.g, albedo.b)), 1.0);
	float height = (INV_VIEW_MATRIX * vec4(position, 1.0)).y;
	vec3 light = lamp_light * albedo * (dot(sent, facing) * fog_clearness(length(position), height));
#ifdef LINEAR_TONES
	ALBEDO = albedo_to_blend(sqrt(root * root + 1.15 * light) - root);
#else
	ALBEDO = albedo_to_blend(added_light(light, stored));
#endif
	// Adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = 0.0;
}
