// A rose window whose glass shifts like a kaleidoscope's.
shader_type canvas_item;

const float PETAL = TAU / 12.0;

vec2 hash(vec2 cell) {
	vec3 p = fract(cell.xyx * vec3(0.1031, 0.1137, 0.0973));
	p += dot(p, p.yzx + 19.19);
	return fract((p.xx + p.yz) * p.zy);
}

// A number for the nearest piece of glass, and how far its edge is.
vec2 piece(vec2 point) {
	vec3 nearest = vec3(9.0, 9.0, 0.0);
	for (int i = 0; i < 9; i++) {
		vec2 cell = floor(point) + vec2(float(i % 3), float(i / 3)) - 1.0;
		vec2 random = hash(cell + 40.0);
		float gap = distance(point, cell + 0.5 + 0.38 * sin(random * TAU + TIME * 0.35));
		nearest = gap < nearest.x ? vec3(gap, nearest.x, random.x) : vec3(nearest.x, min(nearest.y, gap), nearest.z);
	}
	return vec2(nearest.z, nearest.y - nearest.x);
}

vec2 folded(float radius, float angle) {
	angle = abs(mod(angle, PETAL) - PETAL * 0.5);
	return radius * vec2(cos(angle), sin(angle));
}

vec3 pane(vec3 under, float outside, vec3 color) {
	return (outside < 0.0 ? color : under) * smoothstep(0.004, 0.012, abs(outside));
}

void fragment() {
	vec2 point = UV * 2.0 - 1.0;
	float radius = length(point);
	float angle = atan(point.y, point.x) + TIME * 0.04;
	vec2 along = folded(radius, angle);
	vec2 between = folded(radius, angle + PETAL * 0.5);
	vec2 glass = piece(along * 15.0);
	float shade = glass.x;

	vec3 color = mix(vec3(0.1, 0.26, 0.95), vec3(0.16, 0.62, 1.0), shade);
	float reach = clamp((along.x - 0.2) / 0.28, 0.0, 1.0);
	float petal = distance(along, vec2(0.2 + 0.28 * reach, 0.0)) - mix(0.036, 0.108, reach);
	color = pane(color, petal, mix(vec3(1.0, 0.13, 0.26), vec3(1.0, 0.42, 0.2), shade));
	color = pane(color, distance(along, vec2(0.48, 0.0)) - 0.055, vec3(1.0, 0.82, 0.3));
	float roundel = distance(between, vec2(0.715, 0.0));
	color = pane(color, roundel - 0.135, mix(vec3(0.05, 0.75, 0.5), vec3(0.45, 0.95, 0.5), shade));
	vec2 leaf = abs(between - vec2(0.715, 0.0));
	float quatrefoil = distance(vec2(max(leaf.x, leaf.y), min(leaf.x, leaf.y)), vec2(0.05, 0.0)) - 0.044;
	color = pane(color, quatrefoil, mix(vec3(1.0, 0.72, 0.22), vec3(1.0, 0.94, 0.62), shade));
	color = pane(color, distance(along, vec2(0.815, 0.0)) - 0.048, vec3(1.0, 0.3, 0.62));
	color = pane(color, 0.885 - radius, mix(vec3(0.62, 0.2, 0.95), vec3(1.0, 0.66, 0.25), step(0.5, shade)));
	color = pane(color, radius - 0.135, mix(vec3(1.0, 0.8, 0.35), vec3(1.0, 0.98, 0.85), shade));
	color *= 0.55 + 0.45 * smoothstep(0.0, 0.12, glass.y);
	// A little light gets past the lead.
	COLOR = vec4(color * 0.93 + 0.06, 1.0 - smoothstep(0.95, 0.985, radius));
}
