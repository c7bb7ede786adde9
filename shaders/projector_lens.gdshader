// Drawn over the lens view. Fills the odd squares with depth, and clears transparent things off the even ones.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

#include "color.gdshaderinc"
#include "projector_views.gdshaderinc"
#include "projector_lens_format.gdshaderinc"

uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;
uniform sampler2D screen : hint_screen_texture, filter_nearest;

void vertex() {
	POSITION = is_lens_camera(CAMERA_VISIBLE_LAYERS) ? vec4(VERTEX.xy, 0.5, 1.0) : OFF_SCREEN;
	VERTEX = NOWHERE;
}

void fragment() {
	float depth = textureLod(depth_texture, SCREEN_UV - vec2(1.0 / VIEWPORT_SIZE.x, 0.0), 0.0).r;
	vec3 color = from_color_buffer(textureLod(screen, SCREEN_UV, 0.0).rgb);
	vec3 code = encode_depth(-position_at(INV_PROJECTION_MATRIX, vec3(0.5, 0.5, depth)).z);
	ALBEDO = albedo_of(holds_depth(FRAGCOORD.xy) ? code : color);
	ALPHA = 1.0;
}
