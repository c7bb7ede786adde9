// A GPU shades pixels in squares of four, and a derivative is the difference between two of them. So the four can add up
// their values. All four have to make each call.

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
#define ACROSS(value) dFdx(value)
#define DOWN(value) dFdy(value)
#else
#define ACROSS(value) dFdxFine(value)
#define DOWN(value) dFdyFine(value)
#endif

// Which of its square's pixels this is: 0 or 1 on each axis, in the direction of the derivatives.
vec2 quad_corner(vec2 frag_coord) {
	vec2 odd = mod(floor(frag_coord), 2.0);
	return 0.5 + (odd - 0.5) * vec2(ACROSS(odd.x), DOWN(odd.y));
}

// False where a driver takes one derivative for a whole square, or shades fewer pixels than it draws.
bool can_sum_quads(vec2 corner) {
	return DOWN(ACROSS(corner.x * corner.y)) == 1.0;
}

vec4 quad_sum(vec4 value, vec2 corner) {
	vec4 row = 2.0 * value + ACROSS(value) * (1.0 - 2.0 * corner.x);
	return 2.0 * row + DOWN(row) * (1.0 - 2.0 * corner.y);
}
