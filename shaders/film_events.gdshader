// A splice, the frame line, a cue mark or a burn, over the finished picture. Colours are premultiplied.
shader_type canvas_item;
#ifdef KEEPS_ALPHA
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_nearest;
#else
render_mode unshaded, blend_premul_alpha;
#endif

#include "film.gdshaderinc"
#include "film_noise.gdshaderinc"

// The event to draw, counted from 0: a splice, a slip, a cue mark or a burn.
uniform int event;
uniform float roll;
uniform float frame_pitch;
uniform vec2 event_place;
uniform float event_opacity;
uniform float event_variation;
uniform float burn_spread;

varying vec2 point;

void vertex() {
	point = picture_point(VERTEX);
}

vec4 over(vec4 under, vec3 color, float alpha) {
	return mix(under, vec4(color, 1.0), alpha);
}

// What lies between two frames with rounded corners.
float frame_line(vec2 at) {
	float radius = max(gate_radius * gate_strength, 0.02);
	float y = at.y + roll;
	y -= y > frame_pitch / 2.0 ? frame_pitch : 0.0;
	vec2 beyond = abs(vec2(at.x, y)) - vec2(picture_size.x / picture_size.y / 2.0 + 0.004, 0.5) + radius;
	return smoothstep(-0.004, 0.001, length(max(beyond, 0.0)) - radius);
}

// Two cut ends overlap, with scraped emulsion and dried cement between them.
vec4 splice(vec2 at) {
	float seed = event_variation * 300.0;
	float ragged = value_noise(vec2(at.x * 23.0, seed)) + 0.5 * value_noise(vec2(at.x * 110.0, seed + 9.0));
	float across = at.y - event_place.y + at.x * (event_variation - 0.5) * 0.03;
	float cement = value_noise(at * vec2(14.0, 70.0) + seed);
	vec4 color = over(vec4(0.0), vec3(0.07, 0.06, 0.05), fall(0.034, 0.037, abs(across)) * (0.2 + 0.3 * cement));
	float scraped = fall(0.0, 0.002, abs(across + 0.03 - 0.003 * ragged) - 0.003 * ragged);
	color = over(color, vec3(0.97, 0.96, 0.93), scraped * smoothstep(0.15, 0.6, value_noise(vec2(at.x * 6.0, seed + 20.0))) * 0.85);
	return over(color, vec3(0.02), fall(0.001, 0.004, abs(across - 0.034 + 0.003 * ragged) - 0.002 * cement) * 0.9);
}

// A hole punched in the negative and inked round: a black dot in a rough light ring.
vec4 cue_mark(vec2 at) {
	vec2 from = at - event_place;
	float rough = value_noise(from * 70.0 + event_variation * 300.0);
	float radius = length(from) + 0.003 * rough;
	vec4 color = over(vec4(0.0), vec3(0.95, 0.94, 0.9), fall(0.043, 0.046, radius + 0.002 * rough) * (0.6 + 0.35 * rough));
	return over(color, vec3(0.02), fall(0.036, 0.039, radius) * 0.96);
}

// The distance to the nearest of some scattered points, about one apart.
float bubbles(vec2 at) {
	vec2 first = floor(at - 0.5);
	float nearest = 1.0;
	for (int i = 0; i < 4; i++) {
		vec2 cell = first + vec2(float(i & 1), float(i >> 1));
		vec2 random = cell_random(cell);
		nearest = min(nearest, length(cell + 0.2 + 0.6 * random - at) * (1.25 + 1.2 * fract(random.x * 37.0)));
	}
	return nearest;
}

// Each point scorches, chars, glows and opens in that order, so it never flickers.
vec4 burn(vec2 at) {
	vec2 place = at + event_variation * 100.0;
	float swell = value_noise(place * 2.6);
	if (burn_spread >= 1.0) {
		// The new reel comes in through the amber of a light-struck leader.
		float fog = clamp(event_opacity * 1.8 - 0.8 * mix(swell, 0.5 + at.x * picture_size.y / picture_size.x, 0.6), 0.0, 1.0);
		vec3 light = smoothstep(vec3(0.0, 0.1, 0.35), vec3(0.7, 0.95, 1.0), vec3(fog));
		return vec4(light * vec3(1.0, 0.99, 0.95), fog * fog);
	}
	vec2 warped = place + vec2(0.12, 0.04) * vec2(swell, value_noise(place * 7.0));
	float large = bubbles(mat2(vec2(5.7, 3.1), vec2(-3.1, 5.7)) * warped);
	float small = bubbles(mat2(vec2(11.0, 18.0), vec2(-18.0, 11.0)) * warped);
	float mottle = value_noise(place * 45.0);
	float first = length(at - event_place);
	float second = length(at + event_place.yx * vec2(1.0, -1.0) + vec2(0.3, 0.12)) + 0.16;
	float resistance = min(first, second) + 0.2 * swell + 0.1 * large + 0.03 * small + 0.005 * mottle;
	float farthest = length(abs(event_place) + picture_size / picture_size.y / 2.0);
	float heat = mix(0.1, farthest + 0.15, burn_spread * (0.3 + 0.7 * burn_spread * burn_spread)) - resistance;

	float warming = smoothstep(0.0, 0.2, burn_spread);
	vec4 color = over(vec4(0.0), vec3(0.78, 0.4, 0.07), smoothstep(-0.34, -0.08, heat) * 0.72 * warming);
	color = over(color, vec3(0.4, 0.13, 0.02) * (0.75 + 0.5 * small), smoothstep(-0.15, -0.045, heat) * 0.9 * warming);
	color = over(color, vec3(0.05, 0.015, 0.005) * (1.0 + 2.0 * mottle), smoothstep(-0.06, -0.018, heat));
	color = over(color, vec3(0.95, 0.33, 0.03), smoothstep(-0.013, -0.002, heat));
	color = over(color, vec3(1.0, 0.84, 0.42), smoothstep(-0.003, 0.004, heat));
	return over(color, vec3(1.0, 0.99, 0.95), smoothstep(0.002, 0.035, heat));
}

void fragment() {
	vec2 at = art_pixel > 0.0 ? art_pixel_middle(point) : point;
	vec4 color = vec4(0.0);
	if (event == 3) {
		color = burn(at);
	} else {
		if (event == 0) {
			color = splice(at);
		} else if (event == 2) {
			color = cue_mark(at);
		}
		if (roll > 0.0) {
			color = over(color, vec3(0.015), frame_line(at));
		}
		color *= event_opacity;
	}
	color *= gate(at);
	if (linear_canvas) {
		// What shows through is dimmed as it would be in sRGB.
		color = vec4(to_linear(color.rgb), 1.0 - pow(max(1.0 - color.a, 0.0), 1.0 + 1.1 * (1.0 - luma(color.rgb))));
	}
#ifdef KEEPS_ALPHA
	vec4 under = textureLod(screen, SCREEN_UV, 0.0);
	color = vec4(color.rgb * under.a + under.rgb * (1.0 - color.a), under.a);
#endif
	COLOR = color;
}
