// Shallows and rings of foam around an island at the origin.
shader_type spatial;
render_mode specular_disabled;

varying vec2 place;

void vertex() {
	place = VERTEX.xz;
}

void fragment() {
	float from_shore = length(place) - 6.3 + 0.14 * sin(place.x * 1.7 + TIME * 0.4) * sin(place.y * 1.9);
	float foam = smoothstep(0.8, 0.92, sin(from_shore * 6.0 + TIME * 1.2)) * (1.0 - smoothstep(0.0, 2.6, from_shore));
	vec3 water = mix(vec3(0.42, 0.85, 0.8), vec3(0.16, 0.55, 0.72), smoothstep(0.0, 4.0, from_shore));
	water = mix(water, vec3(1.0), foam * 0.7);
	ALBEDO = OUTPUT_IS_SRGB ? water : pow(water, vec3(2.2));
}
