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
	vec2 at = point;
	vec2 on_grid = grain_point;
	if (art_pixel > 0.0) {
		at = art_pixel_middle(point);
		on_grid = grain_grid * at;
	}
	vec3 factor = tone_filter * gain;
	if (grain_strength > 0.0) {
		// Multiplying can't brighten, so the grain is centred two deviations under 1.
		factor *= clamp(1.0 + (clumped_grain(at, on_grid) - 2.0) * grain_strength, 0.0, 1.0);
	}
	if (vignette_strength > 0.0) {
		factor *= vignette(at);
	}
	if (gate_strength > 0.0) {
		factor *= gate(at);
	}
	if (linear_canvas) {
		factor = pow(factor, vec3(2.1));
	}
	COLOR = vec4(factor, 1.0);
}
