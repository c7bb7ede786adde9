// Compatibility adds the shafts by a step that suits the opaque thing behind them, which is too small where something
// darker has been blended over that. This is drawn twice: to take away what the shafts show against black, and to give
// it back. The buffer stops at zero, so the two raise what is darker and leave the rest. The mesh is a square.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;
#ifdef TAKES_AWAY
render_mode blend_sub;
#else
render_mode blend_add;
#endif

#define OWN_VERTEX
#include "projector_volume.gdshaderinc"
#include "projector_shafts.gdshaderinc"

// The left, top, right and bottom of the part of the view to cover, as UV.
uniform vec4 area;

void vertex() {
	POSITION = vec4(mix(area.xy, area.zw, VERTEX.xy * 0.5 + 0.5) * 2.0 - 1.0, 0.5, 1.0);
	if (!is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX)) {
		POSITION = OFF_SCREEN;
	}
	VERTEX = NOWHERE;
}

void fragment() {
	mat4 view_to_light = light_from_view(MODEL_MATRIX, INV_VIEW_MATRIX);
	vec3 pixel = vec3(SCREEN_UV, DEPTH_AT(SCREEN_UV));
	vec3 light = shafts(pixel, FRAGCOORD.xy, view_to_light[3].xyz, view_to_light * INV_PROJECTION_MATRIX, MODEL_MATRIX);
	ALBEDO = albedo_to_blend(added_light(light * light_color / EXPOSURE, vec3(0.0)));
	ALPHA = 1.0;
}
