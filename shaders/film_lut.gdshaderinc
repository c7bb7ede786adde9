// The stock's LUT, as a plain table.
uniform sampler3D lut : filter_linear, repeat_disable;
// A `.cube` file also comes as it was written: maybe a curve for each channel, and a table that is not yet clipped.
uniform bool has_cube_curve;
uniform sampler2D cube_curve : filter_linear, repeat_disable;
uniform bool has_cube_table;
uniform sampler3D cube_table : filter_linear, repeat_disable;

vec3 through_curve(vec3 color) {
	float points = float(textureSize(cube_curve, 0).x);
	vec3 place = (color * (points - 1.0) + 0.5) / points;
	return vec3(
		textureLod(cube_curve, vec2(place.r, 0.5), 0.0).r,
		textureLod(cube_curve, vec2(place.g, 0.5), 0.0).g,
		textureLod(cube_curve, vec2(place.b, 0.5), 0.0).b
	);
}

// Grading programs interpolate in tetrahedra: from a cell's darkest corner to its lightest, the longest step first.
vec3 through_tetrahedra(vec3 color) {
	float cells = float(textureSize(cube_table, 0).x - 1);
	vec3 place = clamp(color, 0.0, 1.0) * cells;
	vec3 cell = min(floor(place), cells - 1.0);
	vec3 within = place - cell;
	float most = max(within.r, max(within.g, within.b));
	float least = min(within.r, min(within.g, within.b));
	float middle = within.r + within.g + within.b - most - least;
	// Where two steps are equally long, the corner between them has no weight.
	return (1.0 - most) * texelFetch(cube_table, ivec3(cell), 0).rgb
		+ (most - middle) * texelFetch(cube_table, ivec3(cell + step(most, within)), 0).rgb
		+ (middle - least) * texelFetch(cube_table, ivec3(cell + 1.0 - step(within, vec3(least))), 0).rgb
		+ least * texelFetch(cube_table, ivec3(cell + 1.0), 0).rgb;
}

vec3 through_lut(vec3 color) {
	if (has_cube_curve) {
		color = through_curve(color);
	}
	if (has_cube_table) {
		return clamp(through_tetrahedra(color), 0.0, 1.0);
	}
	vec3 size = vec3(textureSize(lut, 0));
	return textureLod(lut, (color * (size - 1.0) + 0.5) / size, 0.0).rgb;
}
