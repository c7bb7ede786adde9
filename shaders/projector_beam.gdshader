// The shafts in the air, on Forward+ and Mobile.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_front, depth_test_disabled, depth_draw_never;

#include "projector_volume.gdshaderinc"
#include "projector_shafts.gdshaderinc"

void fragment() {
	mat4 view_to_light = light_from_view(MODEL_MATRIX, INV_VIEW_MATRIX);
	vec3 pixel = vec3(SCREEN_UV, DEPTH_AT(SCREEN_UV));
	ALBEDO = shafts(pixel, FRAGCOORD.xy, view_to_light[3].xyz, view_to_light * INV_PROJECTION_MATRIX, MODEL_MATRIX);
	ALBEDO *= light_color / EXPOSURE;
	// Adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = 0.0;
}
