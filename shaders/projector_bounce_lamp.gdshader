// Works out one lamp that lights the room as the lit surface would. Positions are in the light's space.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "projector_light.gdshaderinc"
#include "projector_bounce_format.gdshaderinc"

// The framed picture in sRGB, small and soft.
uniform sampler2D colors : filter_linear, repeat_disable;
// A number from 0 to 255 for every texel's blue, which tells a reader which frame the lamp is from.
uniform int stamp;

const int SIDE = 16;

// Where a sample lies in the frame, from -1 to 1, with y up.
vec2 sample_point(int index) {
	return (vec2(float(index % SIDE), float(index / SIDE)) + 0.5) * 2.0 / float(SIDE) - 1.0;
}

// The depth at which the light meets a surface, or 0 where it meets none.
float depth_hit(vec2 point) {
	float depth = surface_depth(lens_depth_towards(point * extent));
	return depth < light_range * 0.98 ? depth : 0.0;
}

void fragment() {
	vec3 light = vec3(0.0);
	vec2 hits = vec2(0.0, 1e-6);
	for (int i = 0; i < SIDE * SIDE; i++) {
		vec2 point = sample_point(i);
		float depth = depth_hit(point);
		if (depth > 0.0) {
			// What falls on this sample's share of the surface. The frame evens out the light towards its corners.
			float share = range_window(depth * length(vec3(point * extent, 1.0))) * attenuation(depth) * depth * depth;
			light += to_linear(textureLod(colors, point * vec2(0.5, -0.5) + 0.5, 0.0).rgb) * share;
			hits += vec2(depth, 1.0);
		}
	}
	float mean_depth = max(hits.x / hits.y, 0.01);

	// On a plane, 1 / depth is linear across the frame. What stands well in front of the rest is left out of the fit.
	mat3 products = mat3(vec3(0.01, 0.0, 0.0), vec3(0.0, 0.01, 0.0), vec3(0.0, 0.0, 1e-4));
	vec3 sums = vec3(0.0, 0.0, 1e-4 / mean_depth);
	for (int i = 0; i < SIDE * SIDE; i++) {
		vec3 point = vec3(sample_point(i), 1.0);
		float depth = depth_hit(point.xy);
		if (depth > 0.7 * mean_depth) {
			products += outerProduct(point, point);
			sums += point / depth;
		}
	}
	vec3 plane = inverse(products) * sums;
	vec3 middle = products[2] / products[2].z;
	vec3 direction = normalize(vec3(-plane.xy / extent, plane.z));
	float radius = mean_depth * sqrt(4.0 * extent.x * extent.y / PI);
	// A little in front of the surface, so that it neither lights that nor is shut in by it.
	float depth = 1.0 / dot(plane, middle);
	float seen = depth_hit(middle.xy);
	depth = seen > 0.7 * depth ? min(depth, seen) : depth;
	vec3 place = vec3(middle.xy * extent, -1.0) * depth + direction * radius * 0.05;
	// Its light falls off as 1 / distance, and equals a glowing disc's at twice the disc's radius.
	light *= 0.4 * radius / (mean_depth * mean_depth * float(SIDE * SIDE));

	int index = int(UV.x * 16.0);
	vec3 part = index < 3 ? light : index < 6 ? place : index < 9 ? direction : vec3(max(7.0 * radius, 1.5 * mean_depth), radius, 0.0);
	COLOR = vec4(encode_number(index % 3 == 0 ? part.x : index % 3 == 1 ? part.y : part.z), float(stamp) / 255.0, 1.0);
}
