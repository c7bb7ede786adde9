shader_type canvas_item;
render_mode unshaded;

#include "focus.gdshaderinc"

// The hole's shape, counted from 0: a circle, a diamond or a box.
uniform int shape;
uniform float radius;

float beyond_edge(vec2 offset) {
	vec2 away = abs(offset);
	return (shape == 0 ? length(away) : (shape == 1 ? (away.x + away.y) * 0.7071068 : max(away.x, away.y))) - radius;
}

#include "focus_wipe.gdshaderinc"
