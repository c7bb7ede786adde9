// A tree's crown: one of many greens, and darker underneath, so that it keeps its shape in the shade.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 dark : source_color = vec3(0.2, 0.38, 0.23);
uniform vec3 light : source_color = vec3(0.48, 0.6, 0.22);

varying vec3 color;

void vertex() {
	float kind = fract(MODEL_MATRIX[3].x * 7.31 + MODEL_MATRIX[3].z * 3.17);
	color = mix(dark, light, kind * kind) * (0.88 + 0.3 * VERTEX.y);
}

void fragment() {
	ALBEDO = color;
}
