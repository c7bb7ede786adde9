// What both of the film's blends share. Lengths are in picture heights, from the centre.

#include "color.gdshaderinc"

uniform vec2 picture_size;
// With hdr_2d, Forward+ and Mobile keep the canvas in linear light.
uniform bool linear_canvas;
// Flicker and drift together.
uniform float gain;

uniform float grain_strength;
uniform mat2 grain_grid;
uniform int grain_seed;
// The weights of shared and per-channel grain.
uniform vec2 grain_mix;

uniform float vignette_strength;
uniform float gate_strength;
uniform float gate_radius;

vec2 picture_point(vec2 vertex_position) {
	return (vertex_position - picture_size / 2.0) / picture_size.y;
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
	// Without this the grain is weaker between the grid's points, and the grid shows.
	return (noise.x * grain_mix.x + noise.yzw * grain_mix.y) * (inversesqrt(dot(weight, weight)) / 73.9);
}

float vignette(vec2 at) {
	vec2 to_corner = at * 2.0 * vec2(picture_size.y / picture_size.x, 1.0);
	float reach = dot(to_corner, to_corner) / 2.0;
	return 1.0 - vignette_strength * reach * (0.45 + 0.5 * reach);
}

float gate(vec2 at) {
	vec2 beyond = abs(at) - vec2(picture_size.x / picture_size.y, 1.0) / 2.0 + 0.022 + gate_radius;
	float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - gate_radius;
	return 1.0 - gate_strength * smoothstep(-0.007, 0.005, outside);
}
