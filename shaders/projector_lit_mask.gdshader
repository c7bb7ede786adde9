// Covers the lit view round the part that the light can reach, so that nothing is shaded there.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;

#include "projector_viewer.gdshaderinc"

// The opening's left, top, right and bottom, as UV.
uniform vec4 opening;

// Four squares, numbered from 0 to 1 in z: one for each side.
void vertex() {
	int side = int(VERTEX.z * 4.0 + 0.5);
	vec2 start = vec2(side == 2 ? opening.z : 0.0, side == 3 ? opening.w : 0.0);
	vec2 end = vec2(side == 0 ? opening.x : 1.0, side == 1 ? opening.y : 1.0);
	POSITION = vec4(mix(start, end, VERTEX.xy * 0.5 + 0.5) * 2.0 - 1.0, 0.99999, 1.0);
	if (!is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX)) {
		POSITION = OFF_SCREEN;
	}
}

void fragment() {
	ALBEDO = vec3(0.0);
}
