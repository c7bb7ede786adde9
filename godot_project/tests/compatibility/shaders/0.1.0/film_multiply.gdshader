// BLEND_MULTIPLY: darkens what is behind it, and leaves its alpha alone.
shader_type canvas_item;
render_mode unshaded, blend_mul;

#include "film.gdshaderinc"

uniform vec3 tone_filter;

varying vec2 point;
varying vec2 grain_point;

void vertex() {
	point = picture_point(VERTEX);
	grain_point = grain_grid * point;
}

void fragment() {
	vec3 factor = tone_filter * gain;
	if (grain_strength > 0.0) {
		// Multiplying can't brighten, so the grain is centred two deviations under 1.
		factor *= clamp(1.0 + (grain(grain_point) - 2.0) * grain_strength, 0.0, 1.0);
	}
	if (vignette_strength > 0.0) {
		factor *= vignette(point);
	}
	if (gate_strength > 0.0) {
		factor *= gate(point);
	}
	if (linear_canvas) {
		factor = pow(factor, vec3(2.1));
	}
	COLOR = vec4(factor, 1.0);
}
