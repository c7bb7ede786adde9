// Stands in, in the lens view, for a mesh that is only there to cast shadows.
shader_type spatial;
render_mode unshaded, fog_disabled;

#include "projector_views.gdshaderinc"

void vertex() {
	POSITION = is_lens_camera(CAMERA_VISIBLE_LAYERS) ? PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0) : OFF_SCREEN;
}

void fragment() {
	ALBEDO = vec3(0.7);
}
