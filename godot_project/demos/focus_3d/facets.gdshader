// Flat shading, which turns coarse primitives into cut shapes.
shader_type spatial;
render_mode specular_disabled;

uniform vec3 color : source_color;

void fragment() {
	vec3 normal = normalize(cross(dFdx(VERTEX), dFdy(VERTEX)));
	NORMAL = faceforward(normal, VERTEX, normal);
	ALBEDO = color;
}
