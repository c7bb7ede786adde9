// A rose window of stained glass, among leaded diamonds.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

// In linear light. Each channel is open, shut, or at the one grey between that has the least grain.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
const float HALF = 0.4;
#else
const float HALF = 0.5;
#endif
const vec3 RUBY = vec3(1.0, 0.0, 0.0);
const vec3 AMBER = vec3(1.0, HALF, 0.0);
const vec3 GOLD = vec3(1.0, 1.0, 0.0);
const vec3 EMERALD = vec3(0.0, HALF, 0.0);
const vec3 COBALT = vec3(0.0, 0.0, 1.0);
const vec3 SKY = vec3(0.0, HALF, 1.0);
const vec3 VIOLET = vec3(HALF, 0.0, 1.0);
const vec3 PEARL = vec3(1.0, 1.0, 1.0);
const float LEAD = 0.007;
const float STONE = 0.014;

// The light past a bar of this half width, at a distance from its middle.
float past_bar(float away, float half_width) {
	return smoothstep(half_width - 0.003, half_width + 0.003, abs(away));
}

// Sets a pane into the glass. `outside` is the distance from its edge, and is negative within it.
vec3 with_pane(vec3 glass, vec3 pane, float outside, float half_width) {
	return (outside < 0.0 ? pane : glass) * past_bar(outside, half_width);
}

// The point, turned into the wedge around the x axis. z is 1 in every other wedge.
vec3 in_wedge(vec2 at, float wedges, float start) {
	float turn = atan(at.y, at.x + 1e-6) / TAU * wedges + start;
	float angle = (turn - round(turn)) * TAU / wedges;
	return vec3(length(at) * vec2(cos(angle), abs(sin(angle))), mod(round(turn), 2.0));
}

// The distance from a pointed leaf along the x axis.
float leaf(vec2 at, float from, float to, float half_width) {
	float half_length = (to - from) / 2.0;
	float radius = (half_length * half_length + half_width * half_width) / (2.0 * half_width);
	return distance(at, vec2(from + half_length, half_width - radius)) - radius;
}

vec3 corners(vec2 at) {
	vec2 diagonal = vec2(at.x + at.y, at.x - at.y) * 5.0;
	vec2 from_lead = abs(diagonal - round(diagonal)) / 7.0;
	vec3 glass = mod(floor(diagonal.x) + floor(diagonal.y), 2.0) < 0.5 ? SKY : COBALT;
	glass *= past_bar(min(from_lead.x, from_lead.y), LEAD);
	float from_boss = distance(abs(at), vec2(0.81));
	glass = with_pane(glass, RUBY, from_boss - 0.125, STONE);
	return with_pane(glass, GOLD, from_boss - 0.055, LEAD);
}

vec3 rose(vec2 at) {
	float radius = length(at);
	vec3 petal = in_wedge(at, 12.0, 0.0);
	vec3 between = in_wedge(at, 12.0, 0.5);
	vec3 rim = in_wedge(at, 36.0, 0.5);
	vec3 glass = (rim.z < 0.5 ? AMBER : RUBY) * past_bar(in_wedge(at, 36.0, 0.0).y, LEAD);
	glass = with_pane(glass, COBALT, radius - 0.87, STONE);
	float from_roundel = distance(between.xy, vec2(0.725, 0.0));
	glass = with_pane(glass, between.z < 0.5 ? EMERALD : VIOLET, from_roundel - 0.115, STONE);
	glass = with_pane(glass, PEARL, from_roundel - 0.045, LEAD);
	glass = with_pane(glass, petal.z < 0.5 ? RUBY : SKY, leaf(petal.xy, 0.14, 0.8, 0.105), STONE);
	glass = with_pane(glass, petal.z < 0.5 ? GOLD : PEARL, leaf(petal.xy, 0.33, 0.64, 0.04), LEAD);
	glass = with_pane(glass, RUBY, radius - 0.25, STONE);
	glass = with_pane(glass, GOLD, distance(in_wedge(at, 6.0, 0.0).xy, vec2(0.13, 0.0)) - 0.08, LEAD);
	return with_pane(glass, PEARL, radius - 0.075, LEAD);
}

void fragment() {
	vec2 at = UV * 2.0 - 1.0;
	vec3 glass = with_pane(corners(at), rose(at), length(at) - 0.96, STONE);
	glass *= past_bar(max(abs(at.x), abs(at.y)) - 1.0, 0.02);
	COLOR = vec4(to_srgb(glass), 1.0);
}
