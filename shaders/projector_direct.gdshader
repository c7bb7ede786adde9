// The direct back end: lights whatever the depth buffer holds inside the frame's pyramid.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_front, depth_test_disabled, depth_draw_never;

#include "projector_volume.gdshaderinc"
#include "projector_frame.gdshaderinc"

uniform vec2 picture_size;
// The lens view leaves out what the light's cull mask does, so what it can't see stays unlit.
uniform bool masked;

// For surfaces that the lens view doesn't show.
const vec3 PLAIN_ALBEDO = vec3(0.85);

// Towards whichever neighbouring pixel lies on the same surface, as UV and depth.
vec3 surface_step(vec2 uv, float depth, vec2 offset) {
	float after = textureLod(depth_texture, uv + offset, 0.0).r - depth;
	float before = depth - textureLod(depth_texture, uv - offset, 0.0).r;
	bool at_edge = any(lessThan(uv, offset));
	bool at_far_edge = any(greaterThan(uv + offset, vec2(1.0)));
	return vec3(offset, (abs(after) < abs(before) || at_edge) && !at_far_edge ? after : before);
}

// sRGB colour times visibility, then visibility, for one square of the lens view.
vec4 lens_sample(vec2 grid_point, float depth, vec3 plane) {
	ivec2 pixel = lens_pixel(grid_point);
	// Comparing with the surface's own plane along this square's ray leaves no acne at any slant.
	vec2 ray = (vec2(pixel) - lens_to_pixel.zw) / lens_to_pixel.xy;
	float expected = 1.0 / clamp(dot(plane, vec3(ray, -1.0)), 0.9 / depth, 1.1 / depth);
	float bias = depth * (0.003 + 1.5 / lens_to_pixel.x);
	float seen = lens_depth(pixel);
	if (seen < min(depth, expected) - bias) {
		return vec4(0.0);
	}
	if (seen > max(depth, expected) + 8.0 * bias) {
		return masked ? vec4(0.0) : vec4(PLAIN_ALBEDO, 1.0);
	}
	return vec4(texelFetch(lens_view, pixel, 0).rgb, 1.0);
}

vec3 lit_albedo(vec3 position, vec3 normal) {
	vec2 grid = lens_grid(position.xy / -position.z);
	vec2 corner = floor(grid);
	vec2 weight = grid - corner;
	vec3 plane = normal / dot(normal, position);
	float depth = -position.z;
	vec4 surface = mix(
		mix(lens_sample(corner, depth, plane), lens_sample(corner + vec2(1.0, 0.0), depth, plane), weight.x),
		mix(lens_sample(corner + vec2(0.0, 1.0), depth, plane), lens_sample(corner + 1.0, depth, plane), weight.x),
		weight.y);
	vec3 srgb = surface.rgb / max(surface.a, 1e-4);
	return srgb * srgb * (0.74 + 0.26 * srgb) * surface.a;
}

void fragment() {
	// Adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = 0.0;
	float depth = textureLod(depth_texture, SCREEN_UV, 0.0).r;
	vec3 position = position_at(clip_to_light, SCREEN_UV, depth);
	vec2 lens_point = position.xy / -position.z;
	ALBEDO = vec3(0.0);
	if (depth > 0.0 && position.z < 0.0 && all(lessThan(abs(lens_point), extent))) {
		vec3 pixel = vec3(SCREEN_UV, depth);
		vec3 right = pixel + surface_step(SCREEN_UV, depth, vec2(1.0 / VIEWPORT_SIZE.x, 0.0));
		vec3 below = pixel + surface_step(SCREEN_UV, depth, vec2(0.0, 1.0 / VIEWPORT_SIZE.y));
		right = position_at(clip_to_light, right.xy, right.z);
		below = position_at(clip_to_light, below.xy, below.z);
		vec3 normal = normalize(cross(right - position, below - position));
		normal *= sign(dot(normal, clip_to_light[2].xyz - position * clip_to_light[2].w));

		// A viewport has no mipmaps, so a picture that is small on screen is sampled across the pixel.
		vec2 point = picture_point(lens_point);
		vec2 across = clamp(picture_point(right.xy / -right.z) - point, -0.02, 0.02);
		vec2 down = clamp(picture_point(below.xy / -below.z) - point, -0.02, 0.02);
		vec2 footprint = abs(across) + abs(down);
		vec3 light;
		if (any(greaterThan(footprint * picture_size, vec2(4.0)))) {
			vec2 a = across * 0.375 + down * 0.125;
			vec2 b = down * 0.375 - across * 0.125;
			light = (picture_light(point + a) + picture_light(point - a) + picture_light(point + b) + picture_light(point - b)) / 4.0;
		} else {
			light = picture_light(point);
		}

		float reach = length(position);
		light *= light_color * (frame_opening(point, footprint.y * proportions.y) * edge_gain(lens_point)
			* falloff(reach) * max(dot(normal, -position) / reach, 0.0));
		if (luma(light) > 1e-4) {
			if (occlusion) {
				light *= lit_albedo(position, normal);
			} else {
				light *= PLAIN_ALBEDO * PLAIN_ALBEDO;
			}
			light *= fog_clearness(distance(position, eye), dot(light_to_height, vec4(position, 1.0)));
			ALBEDO = added_light(light, vec3(0.0), SCREEN_UV);
		}
	}
}
