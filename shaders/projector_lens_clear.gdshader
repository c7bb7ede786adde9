// Takes a mesh that casts no shadow out of the lens view's depth.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

#include "color.gdshaderinc"
#include "projector_views.gdshaderinc"
#include "projector_lens_format.gdshaderinc"

uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;

void vertex() {
	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	POSITION.x += 2.0 * depth_shift(CAMERA_VISIBLE_LAYERS) / VIEWPORT_SIZE.x * POSITION.w;
	if (!is_lens_camera(CAMERA_VISIBLE_LAYERS)) {
		POSITION = OFF_SCREEN;
	}
}

void fragment() {
	float depth = textureLod(depth_texture, SCREEN_UV - vec2(depth_shift(CAMERA_VISIBLE_LAYERS) / VIEWPORT_SIZE.x, 0.0), 0.0).r;
	float seen = position_at(INV_PROJECTION_MATRIX, vec3(0.5, 0.5, depth)).z;
	if (!holds_depth(FRAGCOORD.xy, CAMERA_VISIBLE_LAYERS) || abs(seen / VERTEX.z - 1.0) > 0.003) {
		discard;
	}
	ALBEDO = encode_depth(as_clear(-seen));
	ALPHA = 1.0;
}
