// Keeps a mesh that is meant for one camera out of the others.

#include "projector_views.gdshaderinc"

// The camera's place and vertical zoom; a mix of its axes, and its horizontal zoom.
uniform vec4 viewer_place;
uniform vec4 viewer_aim;
uniform int viewer_layers;
// How far a camera may differ from those. Below zero any camera but ours will do, and below -1 not the editor's.
uniform float viewer_slack;

bool is_viewer(uint visible_layers, mat4 camera, mat4 projection) {
	float difference = distance(vec4(camera[3].xyz, abs(projection[1][1])), viewer_place)
		+ distance(vec4(camera[2].xyz + 0.5 * camera[0].xyz, abs(projection[0][0])), viewer_aim);
	bool is_welcome = !is_own_camera(visible_layers) && !(viewer_slack < -1.0 && is_editor_camera(visible_layers));
	return viewer_slack < 0.0 ? is_welcome : int(visible_layers) == viewer_layers && difference <= viewer_slack;
}
