// What both of the film's blends share. Lengths are in picture heights, from the centre.

#include "color.gdshaderinc"

uniform vec2 picture_size;
// With hdr_2d, Forward+ and Mobile keep the canvas in linear light.
uniform bool linear_canvas;
// What flicker and drift together multiply the picture's brightness by.
uniform float gain;
// The side of one of a pixel-art game's pixels, or 0.
uniform float art_pixel;

uniform float grain_strength;
uniform mat2 grain_grid;
uniform int grain_seed;
// The weights of shared and per-channel grain.
uniform vec2 grain_mix;
// The weights of grains, clumps and clusters, and the grids of the last two.
uniform vec3 grain_scale_mix;
uniform mat2 clump_grid;
uniform mat2 cluster_grid;

uniform float vignette_strength;
uniform float gate_strength;
uniform float gate_radius;
// The film's intensity, which `gate_strength` has been multiplied by. The gate doesn't fade with it, but closes in.
uniform float gate_closing = 1.0;

vec2 picture_point(vec2 vertex_position) {
	return (vertex_position - picture_size / 2.0) / picture_size.y;
}

// The middle of the game's pixel that holds the point.
vec2 art_pixel_middle(vec2 at) {
	vec2 corner = picture_size / picture_size.y / 2.0;
	return (floor((at + corner) / art_pixel) + 0.5) * art_pixel - corner;
}

vec4 grain_bytes(uint key) {
	key = (key ^ (key >> 15u)) * 0x2c1b3c6du;
	key = (key ^ (key >> 13u)) * 0x297a2d39u;
	return vec4((ivec4(int(key ^ (key >> 16u))) >> ivec4(24, 16, 8, 0)) & ivec4(255));
}

// Noise with a mean of 0 and a deviation of 1, on a grid of triangles that never repeats.
vec3 grain(vec2 grid_point) {
	const uint STEP_X = 0x9e3779b1u;
	const uint STEP_Y = 0x85ebca77u;
	vec2 cell = floor(grid_point);
	vec2 inside = grid_point - cell;
	uint key = uint(int(cell.x)) * STEP_X + uint(int(cell.y)) * STEP_Y + uint(grain_seed);
	vec3 weight = vec3(1.0 - max(inside.x, inside.y), abs(inside.x - inside.y), min(inside.x, inside.y));
	vec4 noise = weight.x * grain_bytes(key)
		+ weight.y * grain_bytes(key + (inside.x > inside.y ? STEP_X : STEP_Y))
		+ weight.z * grain_bytes(key + STEP_X + STEP_Y) - 127.5;
#ifdef GREY_GRAIN
	vec3 mixed = vec3(noise.x);
#else
	vec3 mixed = noise.x * grain_mix.x + noise.yzw * grain_mix.y;
#endif
	// Without this the grain is weaker between the grid's points, and the grid shows.
	return mixed * (inversesqrt(dot(weight, weight)) / 73.9);
}

float clump_value(uint key) {
	key = (key ^ (key >> 15u)) * 0x2c1b3c6du;
	return float(int((key ^ (key >> 13u)) * 0x297a2d39u));
}

// Like `grain`, but grey, and with no crease along the triangles' sides, which are long enough to show.
float clumps(vec2 grid_point, uint salt) {
	const uint STEP_X = 0x9e3779b1u;
	const uint STEP_Y = 0x85ebca77u;
	vec2 cell = floor(grid_point);
	vec2 inside = grid_point - cell;
	uint key = uint(int(cell.x)) * STEP_X + uint(int(cell.y)) * STEP_Y + uint(grain_seed) + salt;
	vec3 weight = vec3(1.0 - max(inside.x, inside.y), abs(inside.x - inside.y), min(inside.x, inside.y));
	weight *= weight * (3.0 - 2.0 * weight);
	vec3 values = vec3(
		clump_value(key), clump_value(key + (inside.x > inside.y ? STEP_X : STEP_Y)), clump_value(key + STEP_X + STEP_Y)
	);
	return dot(weight, values) * inversesqrt(dot(weight, weight)) / 1.24e9;
}

// Grain at all three scales, with a mean of 0 and a deviation of 1.
vec3 clumped_grain(vec2 at, vec2 grid_point) {
	vec3 noise = grain(grid_point);
#ifndef NO_CLUMPS
	if (grain_scale_mix.y > 0.0) {
		float clump = clumps(clump_grid * at, 0x3c6ef372u);
		float cluster = clumps(cluster_grid * at, 0xa54ff53au);
		noise = noise * grain_scale_mix.x + (clump * grain_scale_mix.y + cluster * grain_scale_mix.z);
	}
#endif
	return noise;
}

float vignette(vec2 at) {
	vec2 to_corner = at * 2.0 * vec2(picture_size.y / picture_size.x, 1.0);
	float reach = dot(to_corner, to_corner) / 2.0;
	return 1.0 - vignette_strength * reach * (0.45 + 0.5 * reach);
}

float gate(vec2 at) {
	float radius = gate_radius * gate_closing;
	vec2 beyond = abs(at) - vec2(picture_size.x / picture_size.y, 1.0) / 2.0 + mix(-0.007, 0.022, gate_closing) + radius;
	float shade = 0.0;
	// Most of the picture is too far from the edge for the gate to reach it.
	if (max(beyond.x, beyond.y) > min(0.7 * (radius - 0.007), radius - 0.007)) {
		float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
		float opacity = gate_strength / max(gate_closing, 1e-4);
		shade = opacity * (art_pixel > 0.0 ? step(0.0, outside) : smoothstep(-0.007, 0.005, outside));
	}
	return 1.0 - shade;
}
