// Scratches, blotches, specks, hairs and debris, a quad each. A shape fills the square from -1 to 1,
// and `pixel` is the width of a pixel in that square.

#include "film_noise.gdshaderinc"

uniform sampler2D damage_mask : filter_linear, repeat_enable;
// The widths of mask that a scratch and a blotch show.
uniform vec2 mask_windows;
// Each mark's shape, its opacity, and two numbers that vary the shape.
uniform vec4 marks[128];
// Lengths are in picture heights, from the top left. The axes lead from there to a shape's square.
uniform vec2 mark_centers[128];
uniform vec4 mark_axes[128];
uniform float picture_height;
// The side of one of a pixel-art game's pixels, or 0.
uniform float art_pixel;
uniform bool linear_canvas;

varying vec2 point;
varying flat vec4 mark;
varying flat vec2 mark_center;
varying flat vec4 axes;

// UV.x is the mark's index.
void vertex() {
	int index = int(UV.x + 0.5);
	mark = marks[index];
	mark_center = mark_centers[index];
	axes = mark_axes[index];
	point = VERTEX / picture_height;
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
	return fall(0.45 - pixel / 2.0, 0.62 + pixel / 2.0, reach) * fall(0.85, 1.0, length(at));
}

// A line thinner than a pixel fades instead of breaking up. On pixel art it is one pixel wide.
float strand(float away, float half_width, float pixel) {
	if (art_pixel > 0.0) {
		return step(away, max(half_width, pixel / 2.0));
	}
	float drawn = max(half_width, pixel);
	return fall(0.0, drawn, away) * half_width / drawn;
}

float hair(vec2 at, vec2 variation, float pixel) {
	vec2 frequency = vec2(1.2, 4.0) + variation * vec2(1.8, 3.0);
	vec2 phase = at.x * frequency + variation.yx * 50.0;
	vec2 swing = vec2(0.5, 0.1);
	float slope = dot(swing * frequency, cos(phase));
	float away = abs(at.y - dot(swing, sin(phase))) * inversesqrt(1.0 + slope * slope);
	return strand(away, 0.026 * sqrt(max(1.0 - at.x * at.x, 0.0)), pixel);
}

// A chip with a few corners.
float dust(vec2 at, vec2 variation, float pixel) {
	vec3 lobes = sin(atan(at.y, at.x + 1e-6) * vec3(2.0, 3.0, 5.0) + variation.xyx * vec3(40.0, 40.0, 170.0));
	float inside = 0.5 + dot(lobes, vec3(0.14, 0.13, 0.08)) - length(at);
	return clamp(inside / max(pixel, 0.16) + 0.5, 0.0, 1.0) * fall(0.85, 1.0, length(at));
}

// A ragged crumb, thin in places, with smaller ones around it.
float dirt(vec2 at, vec2 variation, float pixel) {
	vec2 place = variation * 200.0;
	float fine = value_noise(at * 5.3 + place.yx);
	float inside = 0.6 * value_noise(at * 2.1 + place) + 0.4 * fine - 0.2 - 0.6 * length(at);
	return clamp(inside / (0.05 + 0.7 * pixel) + 0.5, 0.0, 1.0) * (0.65 + 0.35 * fine) * fall(0.85, 1.0, length(at));
}

// Lint curls more than a hair does, and a short scratch hardly at all. `scale` is that of each axis.
float fiber(vec2 at, vec2 variation, float pixel, vec2 scale, float curl) {
	vec2 frequency = (vec2(1.0, 3.3) + variation * vec2(1.9, 3.0)) * curl;
	vec2 phase = at.x * frequency + variation.yx * 50.0;
	vec2 swing = vec2(0.6, 0.14);
	float squash = scale.x / scale.y;
	float slope = dot(swing * frequency, cos(phase)) * squash;
	float away = abs(at.y - dot(swing, sin(phase))) * squash * inversesqrt(1.0 + slope * slope);
	float thickness = sqrt(max(1.0 - at.x * at.x, 0.0)) * (0.75 + 0.25 * sin(phase.y * 2.3));
	return strand(away, (1.2 + variation.x) / 1080.0 * scale.x * thickness, pixel);
}

// `screen_pixel` is in picture heights.
float ink(float screen_pixel) {
	vec2 place = art_pixel > 0.0 ? (floor(point / art_pixel) + 0.5) * art_pixel : point;
	vec2 at = mat2(axes.xy, axes.zw) * (place - mark_center);
	vec2 scale = vec2(length(axes.xz), length(axes.yw));
	float pixel = max(screen_pixel, art_pixel) * scale.x;
	// Pixel art has hard edges.
	float edge = art_pixel > 0.0 ? 0.0 : pixel;
	int shape = int(mark.x + 0.5);
	float amount;
	if (shape == 0) {
		amount = scratch(at, mark.zw, pixel);
		amount = art_pixel > 0.0 ? min(amount * max(pixel * 3.0, 1.0), 1.0) : amount;
	} else if (shape <= 2) {
		vec3 mask = textureLod(damage_mask, mark.zw + at * mask_windows.y / 2.0, 0.0).rgb;
		amount = (1.0 - (shape == 1 ? mask.g : mask.b)) * fall(0.8, 1.0, length(at));
	} else if (shape == 3) {
		amount = speck(at, mark.zw, edge);
	} else if (shape == 4) {
		amount = hair(at, mark.zw, pixel);
	} else if (shape == 5) {
		amount = dust(at, mark.zw, edge);
	} else if (shape == 6) {
		amount = dirt(at, mark.zw, edge);
	} else {
		amount = fiber(at, mark.zw, pixel, scale, shape == 9 ? 0.3 : (shape == 8 ? 1.25 : 1.0));
	}
	return max(abs(at.x), abs(at.y)) > 1.001 ? 0.0 : amount * mark.y;
}
