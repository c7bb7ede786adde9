// The lens plane is one unit in front of the light, with y up. Picture coordinates run from
// -1 to 1, with y down.

uniform mat3 lens_to_picture;
// Half the picture's size, in units of half its shorter side.
uniform vec2 proportions;
uniform bool round_frame;
uniform float softness;
// The power and the limit of the gain that evens out the light across a flat screen.
uniform vec2 evening;
// How that screen slants: it is `1 + dot(screen_slope, lens_point)` times as near as in its middle.
uniform vec2 screen_slope;

vec2 picture_point(vec2 lens_point) {
	vec3 point = lens_to_picture * vec3(lens_point, 1.0);
	return point.xy / max(point.z, 1e-4);
}

float frame_opening(vec2 point, float least_softness) {
	vec2 inside = round_frame ? vec2(1.0 - length(point * proportions), 1e3) : (1.0 - abs(point)) * proportions;
	// With equal edges, smoothstep is undefined.
	vec2 opening = smoothstep(0.0, max(max(softness, least_softness), 1e-4), inside);
	return opening.x * opening.y;
}

float edge_gain(vec2 lens_point) {
	float nearness = max(1.0 + dot(screen_slope, lens_point), 0.01);
	return min(pow((1.0 + dot(lens_point, lens_point)) / (nearness * nearness), evening.x), evening.y);
}
