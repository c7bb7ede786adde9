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
// Here the lens view is one from the lamp's place, and this leads into its space.
uniform mat4 world_to_shadow;
// A tiny view from the same place, which holds colours.
uniform sampler2D room_view : filter_nearest, repeat_disable;
uniform bool knows_room;

// The lamp that stands for the lit surface, in the camera's space. `lamp_place.w` is the range.
varying flat vec3 lamp_light;
varying flat vec4 lamp_place;
varying flat vec3 lamp_direction;
// What the room gives back in turn: its place, and its share of `lamp_light`. The numbers are those of the real lights.
varying flat vec4 fill;
// The share of light that the room's surfaces give back.
varying flat float paleness;

float lamp_number(int index) {
	return decode_number(texelFetch(lamp, ivec2(index, 0), 0).rg);
}

vec3 lamp_vector(int index) {
	return vec3(lamp_number(index), lamp_number(index + 1), lamp_number(index + 2));
}

// The mean over what the lamp reaches. A room that shows nothing counts as grey.
float room_paleness(float range) {
	vec2 sum = vec2(0.3, 1.0) * 1e-3;
	ivec2 size = knows_room ? textureSize(room_view, 0) : ivec2(0);
	for (int y = 0; y < size.y; y++) {
		for (int x = y & 1; x < size.x - 1; x += 2) {
			if (surface_depth(decode_depth(texelFetch(room_view, ivec2(x + 1, y), 0).rgb)) < range) {
				sum += vec2(luma(to_linear(texelFetch(room_view, ivec2(x, y), 0).rgb)), 1.0);
			}
		}
	}
	return sum.x / sum.y;
}

void vertex() {
	lamp_light = lamp_vector(0) * light_color * (bounce_energy * distance_fade(length(MODELVIEW_MATRIX[3].xyz)) / EXPOSURE);
	lamp_place = vec4((MODELVIEW_MATRIX * vec4(lamp_vector(3), 1.0)).xyz, lamp_number(9));
	lamp_direction = mat3(MODELVIEW_MATRIX) * lamp_vector(6);
	float radius = max(lamp_number(10), 1e-3);
	fill = vec4(lamp_place.xyz + lamp_direction * 1.5 * radius, 0.07 / radius / max(bounce_energy, 1.0));
	paleness = room_paleness(lamp_place.w);
	bool shows = luma(lamp_light) > 1e-5 && is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX);
	POSITION = shows ? vec4(VERTEX.xy, 0.5, 1.0) : OFF_SCREEN;
	VERTEX = NOWHERE;
}

float window(vec3 way) {
	float share = dot(way, way) / (lamp_place.w * lamp_place.w);
	float left = max(1.0 - share * share, 0.0);
	return left * left;
}

float octaves_at(ivec2 pixel) {
	return decode_octaves(texelFetch(lens_view, pixel, 0).rgb);
}

// How much of a surface the lamp can see. Both vectors are in the space of the view from the lamp.
float visibility(vec3 position, vec3 normal) {
	// Lifting it off the surface by more than a texel leaves no acne.
	position += normal * (length(position) * 0.04);
	// The wall round the picture lies beside the view, and counts as seen if the air in front of it is.
	float widest = max(abs(position.x), abs(position.y));
	float is_in_front = 1.0 - smoothstep(0.05, 0.1, position.z / distance(fill.xyz, lamp_place.xyz));
	float depth = max(max(-position.z, widest / lens_to_pixel.z * lens_to_pixel.x * 1.04), 1e-3);
	vec2 grid = position.xy / depth * lens_to_pixel.xy + lens_to_pixel.zw;
	ivec2 corner = ivec2(grid);
	vec4 seen = vec4(octaves_at(corner), octaves_at(corner + ivec2(1, 0)), octaves_at(corner + ivec2(0, 1)), octaves_at(corner + 1));
	seen = clamp((seen - log2(depth) + 0.185) * 7.7, 0.0, 1.0);
	vec2 weight = fract(grid);
	vec2 rows = mix(seen.xz, seen.yw, weight.x);
	float share = mix(rows.x, rows.y, weight.y);
	return share * share * is_in_front;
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
	// The buffer keeps next to nothing of less light than this.
	before = max(before, min(ambient * paleness, 0.0012));
	// What the ambient light shows of the surface's colour. With none, it is as pale as the room. Other lights make
	// it seem paler than it is, hence the limit.
	vec3 albedo = (before + 0.001 * paleness) / (ambient + 0.001);
	albedo /= max(max(albedo.r, max(albedo.g, albedo.b)) / max(paleness, 0.5), 1.0);
	vec4 in_world = INV_VIEW_MATRIX * vec4(position, 1.0);
	vec3 light = lamp_light * albedo * (dot(sent, facing) * fog_clearness(length(position), in_world.y));
	if (occlusion) {
		light *= visibility((world_to_shadow * in_world).xyz, mat3(world_to_shadow) * (mat3(INV_VIEW_MATRIX) * normal));
	}
#ifdef LINEAR_TONES
	ALBEDO = albedo_to_blend(sqrt(root * root + 1.15 * light) - root);
#else
	ALBEDO = albedo_to_blend(added_light(light, stored));
#endif
	// Adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = 0.0;
}
