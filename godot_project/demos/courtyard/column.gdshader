// A fluted column, seen from above.
shader_type canvas_item;

void fragment() {
	vec2 point = UV * 2.0 - 1.0;
	float radius = length(point);
	float angle = atan(point.y, point.x);
	vec2 outward = point / max(radius, 0.001);
	float flutes = smoothstep(0.34, 0.38, radius) * (1.0 - smoothstep(0.6, 0.64, radius));
	float moulding = smoothstep(0.6, 0.64, radius) * sin((radius - 0.7) * 15.0);
	vec2 normal = outward * (0.5 * radius + 0.6 * flutes + 0.9 * moulding);
	NORMAL = normalize(vec3(normal + vec2(-outward.y, outward.x) * sin(angle * 14.0) * 0.6 * flutes, 1.0));
	float groove = smoothstep(0.0, 0.05, abs(radius - 0.62)) * smoothstep(0.0, 0.04, abs(radius - 0.35));
	vec3 marble = vec3(0.92, 0.88, 0.82) * (0.6 + 0.4 * groove) * (1.0 + 0.12 * flutes * cos(angle * 14.0));
	float body = 1.0 - smoothstep(0.78, 0.81, radius);
	COLOR = vec4(marble * body, max(body, 0.75 * (1.0 - smoothstep(0.75, 1.0, radius))));
}
