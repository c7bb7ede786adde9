// Multiplies the picture by what each surface makes of white light: from the lit view, or as a matte surface.

#include "projector_volume.gdshaderinc"
#include "projector_frame.gdshaderinc"
#ifdef SHAFTS
#include "projector_shafts.gdshaderinc"
#endif

uniform sampler2D picture : source_color, filter_linear, repeat_disable;
uniform vec2 picture_size;
// A viewport has no mipmaps, so these two stand for them. Each takes over as a pixel nears `reduction` texels.
uniform sampler2D smaller_picture : source_color, filter_linear, repeat_disable;
uniform sampler2D smallest_picture : source_color, filter_linear, repeat_disable;
uniform vec2 reduction;
// How many times larger than its source the picture is.
uniform float enlargement = 1.0;
// The lens view leaves out what the light's cull mask does, so what it can't see stays unlit.
uniform bool masked;
uniform float shadow_opacity;
uniform bool multisampled;

uniform bool matte;
uniform sampler2D lit_view : filter_linear, repeat_disable;
// From the screen's UV to the lit view's: a scale, then an offset.
uniform vec4 screen_to_lit;
uniform float lit_gain;

// The colour, in sRGB, of surfaces that the lens view doesn't show.
const vec3 PLAIN_ALBEDO = vec3(0.85);

// The depths of a pixel's neighbours to the right, left, bottom and top.
#define DEPTHS_AROUND(uv, size) vec4(DEPTH_AT(uv + vec2(size.x, 0.0)), DEPTH_AT(uv - vec2(size.x, 0.0)), DEPTH_AT(uv + vec2(0.0, size.y)), DEPTH_AT(uv - vec2(0.0, size.y)))

// A sample of a picture that can be averaged. Compatibility doesn't decode `source_color`, and a square is near enough.
vec3 tap(sampler2D image, vec2 uv) {
	vec3 color = textureLod(image, uv, 0.0).rgb;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	color *= color;
#endif
	return color;
}

// The mean of four taps, at `a` and `b` to each side of `uv`.
vec3 taps_around(sampler2D image, vec2 uv, vec2 a, vec2 b) {
	return (tap(image, uv + a) + tap(image, uv - a) + tap(image, uv + b) + tap(image, uv - b)) / 4.0;
}

vec3 lit_at(vec2 uv) {
	// The upper limit catches a highlight that overflowed a half float.
	return matte ? vec3(0.0) : clamp(textureLod(lit_view, uv * screen_to_lit.xy + screen_to_lit.zw, 0.0).rgb, 0.0, 6e4);
}

// Towards whichever neighbouring pixel lies on the same surface, as UV and depth.
vec3 surface_step(vec2 uv, float depth, vec2 neighbours, vec2 offset) {
	float after = neighbours.x - depth;
	float before = depth - neighbours.y;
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
	vec4 surface = vec4(PLAIN_ALBEDO, 1.0);
	if (seen < min(depth, expected) - bias) {
		surface *= 1.0 - shadow_opacity;
	} else if (matte) {
		if (seen < max(depth, expected) + 8.0 * bias) {
			surface.rgb = texelFetch(lens_view, pixel, 0).rgb;
		} else if (masked && seen < CLEAR_DEPTH) {
			surface = vec4(0.0);
		}
	}
	return surface;
}

vec4 seen_from_lens(vec3 position, vec3 normal) {
	vec2 grid = lens_grid(position.xy / -position.z);
	vec2 corner = floor(grid);
	vec2 weight = grid - corner;
	vec3 plane = normal / dot(normal, position);
	float depth = -position.z;
	return mix(
		mix(lens_sample(corner, depth, plane), lens_sample(corner + vec2(1.0, 0.0), depth, plane), weight.x),
		mix(lens_sample(corner + vec2(0.0, 1.0), depth, plane), lens_sample(corner + 1.0, depth, plane), weight.x),
		weight.y);
}

// The framed picture on the lens plane, for a pixel whose neighbours lie at `right` and `below`.
vec3 picture_across(vec2 lens_point, vec2 right, vec2 below) {
	vec2 point = picture_point(lens_point);
	vec2 across = clamp(picture_point(right) - point, -0.1, 0.1);
	vec2 down = clamp(picture_point(below) - point, -0.1, 0.1);
	vec2 footprint = abs(across) + abs(down);
	vec2 uv = point * 0.5 + 0.5;
	// The texels that a pixel spans. A slanting surface counts for less, or it would be blurred both ways.
	vec2 spans = vec2(length(across * picture_size), length(down * picture_size)) * 0.5;
	float texels = max(min(spans.x, spans.y), 0.6 * max(spans.x, spans.y));
	vec2 smaller = smoothstep(reduction * vec2(0.7, 0.3), reduction * vec2(0.9, 0.7), vec2(texels));
	vec2 a = across * 0.1875 + down * 0.0625;
	vec2 b = down * 0.1875 - across * 0.0625;
	vec3 light = vec3(0.0);
	if (max(spans.x, spans.y) <= 2.0) {
		light = tap(picture, uv);
	} else if (smaller.x < 1.0) {
		// Where the source itself would need one tap, its enlargement is nearly smooth enough already.
		float spread = max(spans.x, spans.y) <= 2.0 * enlargement ? 0.5 : 1.0;
		light = taps_around(picture, uv, a * spread, b * spread) * (1.0 - smaller.x);
	}
	if (smaller.x > smaller.y) {
		light += taps_around(smaller_picture, uv, a * 1.2, b * 1.2) * (smaller.x - smaller.y);
	}
	if (smaller.y > 0.0) {
		light += taps_around(smallest_picture, uv, a, b) * smaller.y;
	}
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	light = to_linear(sqrt(light));
#endif
	return light * (frame_opening(point, min(footprint.y, 0.04) * proportions.y) * edge_gain(lens_point));
}

// The share of the light's colour that the surface at `position`, seen at `pixel`, sends to the camera.
vec3 reflected(vec3 position, vec3 pixel, vec4 around, vec2 pixel_size, mat4 clip_to_light) {
	vec3 right = position_at(clip_to_light, pixel + surface_step(pixel.xy, pixel.z, around.xy, vec2(pixel_size.x, 0.0)));
	vec3 below = position_at(clip_to_light, pixel + surface_step(pixel.xy, pixel.z, around.zw, vec2(0.0, pixel_size.y)));
	vec3 light = picture_across(position.xy / -position.z, right.xy / -right.z, below.xy / -below.z);
	if (luma(light) > 1e-5) {
		vec3 normal = normalize(cross(right - position, below - position));
		vec4 surface = vec4(PLAIN_ALBEDO, 1.0);
		if (occlusion) {
			surface = seen_from_lens(position, normal);
		}
		float reach = length(position);
		vec3 response;
		if (matte) {
			normal *= sign(dot(normal, clip_to_light[2].xyz - position * clip_to_light[2].w));
			vec3 srgb = surface.rgb / max(surface.a, 1e-4);
			response = srgb * srgb * (0.74 + 0.26 * srgb) * (range_window(reach) * max(dot(normal, -position) / reach, 0.0));
		} else {
			response = from_color_buffer(lit_at(pixel.xy)) * lit_gain;
		}
		light *= response * (surface.a * attenuation(reach));
	}
	return light;
}

// Multisampling leaves one depth for a pixel that two surfaces share. Gives the neighbours that lie
// wholly on the nearer and the farther one, and returns the nearer one's share, or 1 if there is no edge.
float find_edge(vec3 pixel, vec4 around, vec2 pixel_size, inout vec3 nearer, inout vec3 farther) {
	// Depth is linear across a flat surface. Forward+ averages a pixel's depths, which can make an edge a steep slope.
	vec2 bend = max(abs(around.xz + around.yw - 2.0 * pixel.z), 0.2 * abs(around.xz - around.yw));
	float share = 1.0;
	if (max(bend.x, bend.y) > 0.01 * pixel.z + 1e-6) {
		vec2 pair = bend.x > bend.y ? around.xy : around.zw;
		vec2 offset = (bend.x > bend.y ? vec2(pixel_size.x, 0.0) : vec2(0.0, pixel_size.y)) * (pair.x > pair.y ? 1.0 : -1.0);
		float most = max(pair.x, pair.y);
		float least = min(pair.x, pair.y);
		// A line one pixel wide has no neighbour on its own surface.
		if (pixel.z < most + 0.5 * (most - least) && pixel.z > least - 0.5 * (most - least)) {
			nearer = vec3(pixel.xy + offset, most);
			farther = vec3(pixel.xy - offset, least);
			float middle = (most + least) / 2.0;
			float guess = dot(step(middle, around), vec4(0.15)) + step(middle, pixel.z) * 0.4;
			// Where the two surfaces differ in the lit view, its own multisampling tells the share.
			vec3 behind = lit_at(farther.xy);
			vec3 span = lit_at(nearer.xy) - behind;
			float doubt = 0.002 * dot(behind, behind) + 1e-6;
			share = clamp((dot(lit_at(pixel.xy) - behind, span) + doubt * guess) / (dot(span, span) + doubt), 0.0, 1.0);
		}
	}
	return share;
}

void fragment() {
	mat4 view_to_light = light_from_view(MODEL_MATRIX, INV_VIEW_MATRIX);
	mat4 clip_to_light = view_to_light * INV_PROJECTION_MATRIX;
	vec2 pixel_size = 1.0 / VIEWPORT_SIZE;
	vec3 pixel = vec3(SCREEN_UV, DEPTH_AT(SCREEN_UV));
	vec3 eye = view_to_light[3].xyz;
	vec3 air = vec3(0.0);
#ifdef SHAFTS
	air = shafts(pixel, FRAGCOORD.xy, eye, clip_to_light, MODEL_MATRIX);
#endif
	vec3 other = pixel;
	float share = 1.0;
	if (multisampled) {
		share = find_edge(pixel, DEPTHS_AROUND(SCREEN_UV, pixel_size), pixel_size, pixel, other);
	}

	vec4 change = vec4(0.0);
	for (int side = 0; side < 2; side++) {
		vec3 position = position_at(clip_to_light, pixel);
		vec3 light = vec3(0.0);
		if (pixel.z > 0.0 && position.z < 0.0 && all(lessThan(abs(position.xy), extent * -position.z))) {
			light = reflected(position, pixel, DEPTHS_AROUND(pixel.xy, pixel_size), pixel_size, clip_to_light);
			light *= distance_fade(length(eye)) * fog_clearness(distance(position, eye), (MODEL_MATRIX * vec4(position, 1.0)).y);
		}
		light = (light + air) * (light_color / EXPOSURE);
		if (luma(light) > 1e-5) {
#ifdef NEGATIVE
			change += removed_light(light, STORED_AT(pixel.xy)) * share;
#else
			change.rgb += added_light(light, STORED_AT(pixel.xy)) * share;
#endif
		}
		if (share > 0.999) {
			break;
		}
		pixel = other;
		share = 1.0 - share;
	}
	ALBEDO = vec3(0.0);
	if (luma(change.rgb) > 0.0) {
		ALBEDO = albedo_to_blend(change.rgb);
	}
	// At zero this adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = change.a;
}
