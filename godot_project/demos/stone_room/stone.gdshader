// Courses of worn blocks, laid out in world space so that no mesh needs UVs.
shader_type spatial;

uniform sampler2D noise : repeat_enable, filter_linear_mipmap;
uniform vec3 color : source_color = vec3(0.6);
// The width and height of a block, in metres.
uniform vec2 block = vec2(1.0, 0.5);
uniform float roughness : hint_range(0.0, 1.0) = 0.9;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = abs(MODEL_NORMAL_MATRIX * NORMAL);
}

float chance(vec2 cell) {
	return fract(sin(cell.x * 17.31 + cell.y * 41.77) * 913.7);
}

void fragment() {
	bool level = facing.y > max(facing.x, facing.z);
	vec3 across = level || facing.z > facing.x ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
	vec3 up = level ? vec3(0.0, 0.0, 1.0) : vec3(0.0, 1.0, 0.0);
	vec2 point = vec2(dot(place, across), dot(place, up));

	float wear = texture(noise, point * 0.45).r;
	vec2 slope = wear - vec2(texture(noise, point * 0.45 + vec2(0.006, 0.0)).r, texture(noise, point * 0.45 + vec2(0.0, 0.006)).r);

	vec2 grid = point / block + 0.37;
	grid.x += floor(grid.y) * 0.5 * step(block.x, 10.0) + chance(vec2(floor(grid.y))) * 0.25;
	vec2 from_middle = fract(grid) - 0.5;
	vec2 to_joint = (0.5 - abs(from_middle)) * block + (wear - 0.5) * 0.035;
	vec2 bevel = 1.0 - smoothstep(0.0, 0.045, to_joint);
	slope = slope * 1.5 + sign(from_middle) * bevel * 0.55;

	float shade = chance(floor(grid));
	float joint = smoothstep(-0.008, 0.022, min(to_joint.x, to_joint.y));
	ALBEDO = color * mix(vec3(0.72, 0.75, 0.8), vec3(1.05, 1.0, 0.94), shade) * (0.75 + 0.45 * wear) * mix(0.45, 1.0, joint);
	NORMAL = normalize(NORMAL + mat3(VIEW_MATRIX) * (across * slope.x + up * slope.y));
	ROUGHNESS = roughness;
	SPECULAR = 0.3;
}
