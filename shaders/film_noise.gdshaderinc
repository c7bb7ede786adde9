// What the film's marks and events are shaped with.

// From 1 at `start` to 0 at `end`. A smoothstep with its edges reversed is undefined.
float fall(float start, float end, float value) {
	return 1.0 - smoothstep(start, end, value);
}

// Two random numbers from 0 to 1, which are always the same for one cell.
vec2 cell_random(vec2 cell) {
	uint key = uint(int(cell.x)) * 0x9e3779b1u + uint(int(cell.y)) * 0x85ebca77u;
	key = (key ^ (key >> 15u)) * 0x2c1b3c6du;
	key = (key ^ (key >> 13u)) * 0x297a2d39u;
	return vec2(float(key >> 20u), float((key >> 8u) & 4095u)) / 4095.0;
}

// Smooth noise from 0 to 1.
float value_noise(vec2 at) {
	vec2 cell = floor(at);
	vec2 along = smoothstep(0.0, 1.0, at - cell);
	float top = mix(cell_random(cell).x, cell_random(cell + vec2(1.0, 0.0)).x, along.x);
	float bottom = mix(cell_random(cell + vec2(0.0, 1.0)).x, cell_random(cell + 1.0).x, along.x);
	return mix(top, bottom, along.y);
}
