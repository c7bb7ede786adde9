// In the lens view a billboard faces the lens, and would shade half of the one that the camera sees.
// This gives it that one's depth. The mesh is a square, scaled to the billboard's radius.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

#include "color.gdshaderinc"
#include "projector_views.gdshaderinc"
#include "projector_lens_format.gdshaderinc"

uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;
uniform bool upright;
uniform bool casts_shadow;
// The camera's z axis. Zero if there are several, and then the billboard goes behind all that they see of it.
uniform vec3 camera_axis;

void vertex() {
	vec4 center = MODELVIEW_MATRIX[3];
	POSITION = PROJECTION_MATRIX * (center + vec4(VERTEX.xy * 2.0 * length(MODEL_MATRIX[0].xyz), 0.0, 0.0));
	if (!is_lens_camera(CAMERA_VISIBLE_LAYERS)) {
		POSITION = OFF_SCREEN;
	}
	VERTEX = NOWHERE;
}

void fragment() {
	vec2 uv = SCREEN_UV - vec2(depth_shift(CAMERA_VISIBLE_LAYERS) / VIEWPORT_SIZE.x, 0.0);
	vec3 seen = position_at(INV_PROJECTION_MATRIX, vec3(uv, textureLod(depth_texture, uv, 0.0).r));
	vec3 center = (VIEW_MATRIX * MODEL_MATRIX[3]).xyz;
	float radius = length(MODEL_MATRIX[0].xyz);
	vec3 turns = vec3(1.0, upright ? 0.0 : 1.0, 1.0);
	vec3 normal = mat3(VIEW_MATRIX) * normalize(INV_VIEW_MATRIX[2].xyz * turns + 1e-6);
	if (!holds_depth(FRAGCOORD.xy, CAMERA_VISIBLE_LAYERS) || distance(seen, center) > radius || abs(dot(seen - center, normal)) > 0.003 * -center.z) {
		discard;
	}
	vec3 facing = mat3(VIEW_MATRIX) * (camera_axis * turns);
	float slant = dot(seen, facing);
	float depth = abs(slant) > 1e-4 ? -seen.z * dot(center, facing) / slant : radius - center.z;
	depth = clamp(depth, max(-center.z - radius, 0.01), radius - center.z);
	ALBEDO = encode_depth(casts_shadow ? depth : as_clear(depth));
	ALPHA = 1.0;
}
