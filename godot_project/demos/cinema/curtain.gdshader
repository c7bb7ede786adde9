// Hangs a subdivided plane in velvet folds.
shader_type spatial;

uniform vec3 color : source_color = vec3(0.6, 0.07, 0.13);

varying float fold;

void vertex() {
	float angle = VERTEX.x * 15.0 + sin(VERTEX.x * 4.3) * 1.4;
	fold = sin(angle);
	VERTEX.z += fold * 0.08;
	NORMAL = normalize(vec3(-cos(angle), 0.0, 1.0));
}

void fragment() {
	ALBEDO = color * (0.7 + 0.3 * fold);
	ROUGHNESS = 0.8;
	SPECULAR = 0.1;
}
