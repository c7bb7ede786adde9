// Leaded glass with the night behind it, cut to a round head.
shader_type spatial;
render_mode unshaded;

void fragment() {
	vec2 point = (UV - vec2(0.5, 0.24)) * vec2(1.1, 2.3);
	if (point.y < 0.0 && length(point) > 0.56) {
		discard;
	}
	vec2 lattice = vec2(point.x * 4.5 + point.y * 3.0, point.x * 4.5 - point.y * 3.0);
	vec2 to_lead = 0.5 - abs(fract(lattice) - 0.5);
	float glass = smoothstep(0.02, 0.1, min(to_lead.x, to_lead.y)) * smoothstep(0.02, 0.035, abs(point.x));
	float thickness = fract(sin(dot(floor(lattice), vec2(17.31, 41.77))) * 913.7);
	ALBEDO = mix(vec3(0.2, 0.36, 0.75), vec3(0.04, 0.08, 0.26), UV.y) * glass * (0.6 + 0.5 * thickness);
}
