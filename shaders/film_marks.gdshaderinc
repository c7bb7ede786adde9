// Scratches, blotches, specks and hairs, a quad each.

uniform sampler2D damage_mask : filter_linear, repeat_enable;
// The widths of mask that a scratch and a blotch show.
uniform vec2 mask_windows;
// Shape, opacity, and two numbers that vary the shape.
uniform vec4 marks[64];
uniform bool linear_canvas;

varying vec2 point;
varying flat vec4 mark;

// UV.x carries the mark's index as well as the corner.
void vertex() {
	float index = floor(UV.x / 2.0 + 0.25);
	mark = marks[int(index)];
	point = vec2(UV.x - 2.0 * index, UV.y) * 2.0 - 1.0;
}

// Samples across the whole pixel keep a thin line from blinking at low resolutions.
float scratch(vec2 at, vec2 place, float pixel) {
	float count = clamp(ceil(pixel * 6.0), 1.0, 12.0);
	float sum = 0.0;
	for (float tap = 0.5; tap < count; tap += 1.0) {
		float across = at.x + (tap / count - 0.5) * pixel;
		vec2 uv = place + vec2(across * mask_windows.x, at.y) / 2.0;
		sum += (1.0 - textureLod(damage_mask, uv, 0.0).r) * step(abs(across), 1.0);
	}
	return sum / count;
}

float speck(vec2 at, vec2 variation, float pixel) {
	vec2 phase = variation * 40.0;
	vec2 bent = at + 0.2 * sin(at.yx * 4.0 + phase) + 0.08 * sin(at.yx * 9.0 - phase.yx);
	float reach = length(bent * vec2(1.0, 1.0 + 1.6 * variation.x * variation.x));
	return smoothstep(0.62 + pixel / 2.0, 0.45 - pixel / 2.0, reach) * smoothstep(1.0, 0.85, length(at));
}

float hair(vec2 at, vec2 variation, float pixel) {
	vec2 frequency = vec2(1.2, 4.0) + variation * vec2(1.8, 3.0);
	vec2 phase = at.x * frequency + variation.yx * 50.0;
	vec2 swing = vec2(0.5, 0.1);
	float slope = dot(swing * frequency, cos(phase));
	float away = abs(at.y - dot(swing, sin(phase))) * inversesqrt(1.0 + slope * slope);
	float half_width = 0.026 * sqrt(max(1.0 - at.x * at.x, 0.0));
	// A hair thinner than a pixel fades instead of breaking up.
	float drawn = max(half_width, pixel);
	return smoothstep(drawn, 0.0, away) * half_width / drawn;
}

float ink(vec2 at, vec4 shape, float pixel) {
	float amount;
	if (shape.x < 0.5) {
		amount = scratch(at, shape.zw, pixel);
	} else if (shape.x < 2.5) {
		vec3 mask = textureLod(damage_mask, shape.zw + at * mask_windows.y / 2.0, 0.0).rgb;
		amount = (1.0 - (shape.x < 1.5 ? mask.g : mask.b)) * smoothstep(1.0, 0.8, length(at));
	} else if (shape.x < 3.5) {
		amount = speck(at, shape.zw, pixel);
	} else {
		amount = hair(at, shape.zw, pixel);
	}
	return amount * shape.y;
}
