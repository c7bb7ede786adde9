// Rings of worn flagstones, with the normals that a 2D light needs.
shader_type canvas_item;

uniform sampler2D noise : repeat_enable, filter_linear;

const float RING = 44.0;
const float BEVEL = 7.0;

varying vec2 place;

float hash(vec2 cell) {
	vec3 p = fract(cell.xyx * vec3(0.1031, 0.1137, 0.0973));
	p += dot(p, p.yzx + 19.19);
	return fract((p.x + p.y) * p.z);
}

void vertex() {
	place = VERTEX - vec2(1500.0);
}

void fragment() {
	float grain = texture(noise, place / 190.0).r;
	vec2 slope = vec2(texture(noise, (place + vec2(1.5, 0.0)) / 190.0).r, texture(noise, (place + vec2(0.0, 1.5)) / 190.0).r) - grain;
	float radius = length(place) + (grain - 0.5) * 4.0;
	vec2 outward = normalize(place + 0.001);
	float ring = floor(radius / RING);
	float count = floor(ring * 4.2) + 1.0;
	float turn = fract(atan(place.y, place.x) / TAU + hash(vec2(ring, 7.0))) * count;
	vec2 stone = vec2(ring, floor(turn));

	// From the stone's middle, outward and along the ring, in pixels.
	vec2 half_size = vec2(RING, TAU * radius / count) * 0.5;
	vec2 offset = (vec2(fract(radius / RING), fract(turn)) * 2.0 - 1.0) * half_size;
	vec2 over = max(abs(offset) - half_size + BEVEL + 1.0, 0.0);
	if (ring < 1.0) {
		over = vec2(max(radius - RING + BEVEL + 1.0, 0.0), 0.0);
	}
	float edge = length(over) / BEVEL;
	vec2 lean = sign(offset) * over / BEVEL * 0.6;
	vec2 tilt = vec2(hash(stone + 3.0), hash(stone + 11.0)) - 0.5;
	vec2 normal = lean.x * outward + lean.y * vec2(-outward.y, outward.x) + tilt * 0.18 - slope * 2.6;
	NORMAL = normalize(vec3(normal.x, normal.y, 1.0));

	vec3 color = mix(vec3(0.62, 0.6, 0.6), vec3(0.8, 0.75, 0.68), hash(stone)) * (0.8 + 0.35 * grain);
	float moss = smoothstep(0.5, 0.75, texture(noise, place / 900.0).r + edge * 0.2 - 0.22 + radius * 0.00025);
	color = mix(color, vec3(0.3, 0.46, 0.26) * (0.6 + grain), moss * 0.75);
	COLOR = vec4(mix(color, vec3(0.3, 0.31, 0.29), smoothstep(0.8, 1.1, edge)), 1.0);
}
