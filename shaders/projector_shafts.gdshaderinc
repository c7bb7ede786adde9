// Gathers the picture's light along a ray through the frame's pyramid. Include projector_volume.gdshaderinc first.

#include "projector_beam.gdshaderinc"
#include "quad.gdshaderinc"

// The root of the light that haze has scattered. It spans what `air_picture` does.
uniform sampler2D air_glow : filter_linear, repeat_disable;
uniform int steps;

// The shares of the light that are scattered at the lens and far from it, and the metres to halfway between.
const vec3 SCATTERED = vec3(0.2, 0.85, 4.0);
// Gauss's three places along a ray lie this far apart, and have these weights.
const float GAUSS_GAP = 0.3873;
const vec3 GAUSS_WEIGHTS = vec3(0.2778, 0.4444, 0.2778);

// Narrows a span of the ray to the side of a plane where `height + slope * t` is positive.
vec2 clipped(vec2 span, float height, float slope) {
	float crossing = -height / (abs(slope) < 1e-6 ? 1e-6 : slope);
	return slope > -1e-6 ? vec2(max(span.x, crossing), span.y) : vec2(span.x, min(span.y, crossing));
}

// Waves that bend each other into curls of smoke. It averages 1. `position` is in the world.
float haze(vec3 position) {
	vec3 wave = sin(position.yzx * vec3(2.3, 1.3, 1.9) + drift * vec3(23.0, 17.0, -29.0));
	vec3 broad = sin(position * vec3(2.9, 4.1, 1.7) + wave * 1.6 + drift * vec3(-19.0, 31.0, 13.0));
	vec3 fine = sin(position.zxy * vec3(6.1, 8.3, 9.7) + broad * 2.4 + wave.zxy * 1.9 + drift * vec3(41.0, -53.0, 47.0));
	return max(1.0 + dust * (dot(broad, vec3(0.3)) + dot(fine, vec3(0.2))), 0.0);
}

// Equal steps of `share` cross the picture evenly, and so crowd near the lens, where the light is.
float depth_at(vec2 depths, float share) {
	return 1.0 / mix(1.0 / depths.x, 1.0 / depths.y, share);
}

// The picture's light between two positions, and in alpha the way that is not in shadow, over the pixel's own steps. A
// parabola through `weights` weighs both, and `whole` gets the sum of its values.
vec4 march(vec3 entry, vec3 leaving, vec2 depths, vec3 weights, float stagger, int count, inout float whole) {
	// Divided by its depth, a position is linear in `share`. So are these: UV and `depth_code` as fractions.
	vec4 first = vec4(entry.xy * air_scale(), -entry.z, middle_depth - entry.z) / depths.x;
	vec4 change = vec4(leaving.xy * air_scale(), -leaving.z, middle_depth - leaving.z) / depths.y - first;
	vec2 bend = vec2(weights.z - weights.x, (weights.z + weights.x - 2.0 * weights.y) / GAUSS_GAP) / (2.0 * GAUSS_GAP);
	float stride = 1.0 / float(count);
	vec4 sum = vec4(0.0);
	for (int i = 0; i < count; i++) {
		float share = (float(i) + stagger) * stride;
		vec4 place = first + change * share;
		vec4 found = textureLod(air_picture, place.xy / max(place.z, 1e-5) + 0.5, 0.0);
		float weight = max(weights.y + (share - 0.5) * (bend.x + bend.y * (share - 0.5)), 1e-9);
		sum += vec4(found.rgb * found.rgb, 1.0) * (found.a * place.w > place.z ? weight : 0.0);
		whole += weight;
	}
	return sum * vec4(vec3(stride), 1.0);
}

// The share of the light's colour that the air sends to the camera at `eye`, from a pixel whose depth is `pixel.z`.
vec3 shafts(vec3 pixel, vec2 frag_coord, vec3 eye, mat4 clip_to_light, mat4 light_to_world) {
	vec3 start = position_at(clip_to_light, vec3(pixel.xy, 1.0));
	vec3 surface = position_at(clip_to_light, vec3(pixel.xy, max(pixel.z, 1e-6)));
	vec3 ray = normalize(surface - start);

	vec2 span = clipped(vec2(0.0, distance(surface, start)), min(light_range, beam_end.y) + start.z, ray.z);
	span = clipped(span, -start.z, -ray.z);
	start.z -= apex_setback;
	eye.z -= apex_setback;
	vec2 sides = extent + margin;
	span = clipped(span, -start.z * sides.x - start.x, -ray.z * sides.x - ray.x);
	span = clipped(span, -start.z * sides.x + start.x, -ray.z * sides.x + ray.x);
	span = clipped(span, -start.z * sides.y - start.y, -ray.z * sides.y - ray.y);
	span = clipped(span, -start.z * sides.y + start.y, -ray.z * sides.y + ray.y);

	// Four pixels whose rays are alike share the work: each takes a part of the samples, and they add up what they find.
	vec2 corner = quad_corner(frag_coord);
	vec2 spread = abs(ACROSS(span)) + abs(DOWN(span));
	float is_alike = spread.x + spread.y < 0.1 * (span.y - span.x) ? 1.0 : 0.0;
	bool shares = can_sum_quads(corner) && quad_sum(vec4(is_alike), corner).x == 4.0;
	int first = shares ? int(corner.x + 2.0 * corner.y) : 0;
	int stride = shares ? 4 : 1;

	vec3 light = vec3(0.0);
	if (span.y > span.x) {
		vec2 depths = max(-start.z - ray.z * span, 0.0) + 0.15;
		vec3 entry = start + ray * span.x;
		vec3 passage = ray * (span.y - span.x) / depths.y;
		// Two samples of the haze keep its curls, which one at every step would average away.
		vec2 hazes = vec2(0.0);
		for (int i = first; i < 2; i += stride) {
			float share = i == 0 ? 0.3 : 0.7;
			vec3 position = entry + passage * share * depth_at(depths, share);
			hazes += vec2(equal(ivec2(i), ivec2(0, 1))) * haze((light_to_world * vec4(position, 1.0)).xyz);
		}
		if (shares) {
			hazes = quad_sum(hazes.xyxy, corner).xy;
		}

		// All that is smooth along the ray is worked out at three places.
		vec3 weights = vec3(0.0);
		vec3 glow = vec3(0.0);
		for (int i = first; i < 3; i += stride) {
			float share = 0.5 + GAUSS_GAP * float(i - 1);
			float here = depth_at(depths, share);
			vec3 position = entry + passage * share * here;
			position.z = min(position.z, -1e-3);
			// Air scatters mostly forwards, so the beam is brightest seen against the lens.
			float weight = mix(hazes.x, hazes.y, share) / (1.35 + 0.85 * dot(ray, normalize(position)));
			weight *= smoothstep(0.0, near_fade, dot(position - eye, ray)) * beam_falloff(position) * here * here / (0.25 + here);
			float scattered = mix(SCATTERED.x, SCATTERED.y, here / (here + SCATTERED.z));
			vec3 root = textureLod(air_glow, position.xy / -position.z * air_scale() + 0.5, 0.0).rgb;
			vec3 slot = vec3(equal(ivec3(i), ivec3(0, 1, 2)));
			glow += root * root * (max(weight, 0.0) * scattered * dot(slot, GAUSS_WEIGHTS));
			weights += slot * (weight * (1.0 - scattered));
		}
		if (shares) {
			weights = quad_sum(vec4(weights, 0.0), corner).xyz;
		}

		vec2 cell = shares ? floor(frag_coord / 2.0) : frag_coord;
		float stagger = (fract(52.98 * fract(dot(cell, vec2(0.06711, 0.00584)))) + float(first)) / float(stride);
		// Noise in squares of four pixels is easier to see, so together they take half as many samples again.
		int count = shares ? (3 * steps + 7) / 8 : steps;
		float whole = 0.0;
		vec4 sharp = march(entry, entry + ray * (span.y - span.x), depths, weights, stagger, count, whole);
		vec4 soft = vec4(glow, whole);
		if (shares) {
			sharp = quad_sum(sharp, corner) * vec4(0.25, 0.25, 0.25, 1.0);
			soft = quad_sum(soft, corner);
		}
		light = sharp.rgb + soft.rgb * (sharp.a / soft.a);
		light *= density * (span.y - span.x) / (depths.x * depths.y) * distance_fade(length(eye));
		vec3 middle = start + ray * (span.x + span.y) / 2.0;
		light *= fog_clearness(distance(middle, eye), (light_to_world * vec4(middle, 1.0)).y);
	}
	return light;
}
