// A material that reads the screen would garble the lit view, whose light is far out of the usual range.
// This puts back what was behind it.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

#include "projector_views.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
// For a material that places its own vertices. The mesh is then a square.
uniform bool whole_view;
uniform float tone_exposure;

void vertex() {
	POSITION = whole_view ? vec4(VERTEX.xy, 0.5, 1.0) : PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	if (!is_own_camera(CAMERA_VISIBLE_LAYERS)) {
		POSITION = OFF_SCREEN;
	}
	VERTEX = NOWHERE;
}

void fragment() {
	ALBEDO = albedo_of(from_color_buffer(textureLod(screen, SCREEN_UV, 0.0).rgb) / tone_exposure);
	ALPHA = 1.0;
}
