// Writes a depth probe's depths into its colours.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

#include "color.gdshaderinc"
#include "projector_views.gdshaderinc"
#include "projector_lens_format.gdshaderinc"

uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;

void vertex() {
	POSITION = is_own_camera(CAMERA_VISIBLE_LAYERS) ? vec4(VERTEX.xy, 0.5, 1.0) : OFF_SCREEN;
	VERTEX = NOWHERE;
}

void fragment() {
	float depth = texelFetch(depth_texture, ivec2(FRAGCOORD.xy), 0).r;
	ALBEDO = encode_depth(-position_at(INV_PROJECTION_MATRIX, vec3(0.5, 0.5, depth)).z);
	ALPHA = 1.0;
}
