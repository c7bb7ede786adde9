// The net of light under rippling water. It tiles, and comes back to its start when `phase` does.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"
#include "film_noise.gdshaderinc"

// From 0 to 1.
uniform float phase;

// How near a point is to the walls between cells that circle about: 0 in a cell's middle, and 1 or more on a wall. It is
// highest where walls meet, which rounds the cells.
float walls(vec2 uv, float cells, float turns) {
	vec2 cell = floor(uv * cells);
	vec2 at = uv * cells - cell;
	float sum = 0.0;
	float nearest = 0.0;
	for (int index = 0; index < 9; index++) {
		vec2 neighbor = vec2(float(index % 3), float(index / 3)) - 1.0;
		vec2 random = cell_random(mod(cell + neighbor + 0.5, cells) + cells * 17.0);
		vec2 center = neighbor + 0.5 + 0.36 * sin(TAU * (random + vec2(turns, turns + 1.0) * phase));
		float weight = exp(-11.0 * distance(center, at));
		sum += weight;
		nearest = max(nearest, weight);
	}
	return sum / nearest - 1.0;
}

// Waves that cross the tile a whole number of times.
vec2 waves(vec2 uv, vec2 first, vec2 second, float turns) {
	return sin(TAU * (vec2(dot(uv, first), dot(uv, second)) + vec2(turns, 1.0 - turns) * phase));
}

void fragment() {
	vec2 uv = UV + 0.016 * waves(UV, vec2(1.0, 4.0), vec2(4.0, -2.0), 4.0);
	uv += 0.006 * waves(uv, vec2(-5.0, 9.0), vec2(10.0, 3.0), 7.0);
	uv += 0.0016 * waves(uv, vec2(8.0, 21.0), vec2(19.0, -11.0), 11.0);
	float strong = walls(uv, 9.0, 5.0);
	float faint = walls(uv + 0.31, 14.0, -7.0);
	// Light is added to a plain fifth, which Compatibility shows with no grain.
	float light = 0.2 + max(0.85 * strong * strong + 0.1 * strong + 0.25 * faint * faint - 0.04, 0.0);
	COLOR = vec4(to_srgb(vec3(min(light, 1.0))), 1.0);
}
