// The shafts in the air: gathers the picture's light along each ray through the frame's pyramid.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_front, depth_test_disabled, depth_draw_never;

#include "projector_volume.gdshaderinc"

uniform float density;
uniform float dust;
uniform int steps;
// Runs from 0 to TAU and starts again, so every motion turns a whole number of times in it.
uniform float drift;
// Whether the wall's light is drawn after the screen's copy.
uniform bool direct;

// Narrows a span of the ray to the side of a plane where `height + slope * t` is positive.
vec2 clipped(vec2 span, float height, float slope) {
	float crossing = -height / (abs(slope) < 1e-6 ? 1e-6 : slope);
	return slope > -1e-6 ? vec2(max(span.x, crossing), span.y) : vec2(span.x, min(span.y, crossing));
}

// Waves that bend each other into curls of smoke. It averages 1.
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

void fragment() {
	// Adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = 0.0;
	mat4 view_to_light = light_from_view(MODEL_MATRIX, INV_VIEW_MATRIX);
	mat4 clip_to_light = view_to_light * INV_PROJECTION_MATRIX;
	vec3 start = position_at(clip_to_light, vec3(SCREEN_UV, 1.0));
	vec3 surface = position_at(clip_to_light, vec3(SCREEN_UV, max(DEPTH_AT(SCREEN_UV), 1e-6)));
	vec3 ray = normalize(surface - start);
	float surface_reach = distance(surface, start);

	vec2 span = clipped(vec2(0.0, surface_reach), light_range + start.z, ray.z);
	span = clipped(span, -start.z * extent.x - start.x, -ray.z * extent.x - ray.x);
	span = clipped(span, -start.z * extent.x + start.x, -ray.z * extent.x + ray.x);
	span = clipped(span, -start.z * extent.y - start.y, -ray.z * extent.y - ray.y);
	span = clipped(span, -start.z * extent.y + start.y, -ray.z * extent.y + ray.y);

	ALBEDO = vec3(0.0);
	if (span.y > span.x) {
		vec2 depths = max(-start.z - ray.z * span, 0.0) + 0.15;
		vec3 entry = start + ray * span.x;
		vec3 passage = ray * (span.y - span.x) / depths.y;
		// Two samples of the haze keep its curls, which one at every step would average away.
		float near_haze = haze(entry + passage * 0.3 * depth_at(depths, 0.3));
		float far_haze = haze(entry + passage * 0.7 * depth_at(depths, 0.7));
		float stagger = fract(52.98 * fract(dot(FRAGCOORD.xy, vec2(0.06711, 0.00584))));
		vec3 light = vec3(0.0);
		for (int i = 0; i < steps; i++) {
			float share = (float(i) + stagger) / float(steps);
			float here = depth_at(depths, share);
			vec3 position = entry + passage * share * here;
			position.z = min(position.z, -1e-3);
			// Air scatters mostly forwards, so the beam is brightest seen against the lens.
			float scatter = mix(near_haze, far_haze, share) / (1.35 + 0.85 * dot(ray, normalize(position)));
			light += light_in_air(position) * (scatter * here * here / (0.25 + here));
		}
		vec3 eye = view_to_light[3].xyz;
		vec3 color = light_color * (distance_fade(length(eye)) / EXPOSURE);
		light *= color * density * (span.y - span.x) / (depths.x * depths.y * float(steps));
		vec3 middle = start + ray * (span.x + span.y) / 2.0;
		light *= fog_clearness(distance(middle, eye), (MODEL_MATRIX * vec4(middle, 1.0)).y);

		vec3 wall_light = vec3(0.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
		if (direct && span.y >= surface_reach) {
			wall_light = light_in_air(surface * 0.97) * color * 0.6;
		}
#endif
		ALBEDO = albedo_to_blend(added_light(light, wall_light, STORED_AT(SCREEN_UV)));
	}
}
