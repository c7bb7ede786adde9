// The light that clouds let through. It tiles, and comes back to its start when `phase` does.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"
#include "film_noise.gdshaderinc"

// From 0 to 1.
uniform float phase;
// The share of the ground that is in shadow.
uniform float cover;

// The height at `from_cell` of a slope that turns as time passes, one way or the other.
float slope(vec2 cell, vec2 from_cell, float cells, float turns) {
	vec2 random = cell_random(mod(cell + 0.5, cells) + cells * 17.0);
	float angle = TAU * (random.x + (random.y < 0.5 ? -turns : turns) * phase);
	return dot(vec2(cos(angle), sin(angle)), from_cell);
}

// Noise with this many cells across the tile. Its deviation is about 0.25.
float tiling_noise(vec2 uv, float cells, float turns) {
	vec2 cell = floor(uv * cells);
	vec2 at = uv * cells - cell;
	vec2 along = at * at * (3.0 - 2.0 * at);
	vec2 right = vec2(1.0, 0.0);
	float top = mix(slope(cell, at, cells, turns), slope(cell + right, at - right, cells, turns), along.x);
	float bottom = mix(slope(cell + right.yx, at - right.yx, cells, turns), slope(cell + 1.0, at - 1.0, cells, turns), along.x);
	return mix(top, bottom, along.y);
}

void fragment() {
	float density = 0.7 * tiling_noise(UV + vec2(0.13, 0.41), 3.0, 1.0) + 0.8 * tiling_noise(UV + vec2(0.37, 0.07), 5.0, 1.0);
	density += 0.36 * tiling_noise(UV, 11.0, 2.0) + 0.16 * tiling_noise(UV + 0.3, 23.0, 3.0);
	density += 0.06 * tiling_noise(UV + 0.7, 47.0, 4.0);
	// The density is nearly normal, so this is the level that `cover` of it lies above.
	float share = clamp(cover, 1e-4, 1.0 - 1e-4);
	float edge = 0.18 * log((1.0 - share) / share);
	// A cloud's middle stops the sun altogether, as a real one does. Only its rim is grey, and so only that has grain.
	// The rim passes quickly through the darkest greys, whose dots are the farthest apart.
	float thickness = clamp((density - edge) / 0.2 + 0.71, 0.0, 1.0);
	float light = 1.0 - thickness * thickness;
	COLOR = vec4(to_srgb(vec3(light)), 1.0);
}
