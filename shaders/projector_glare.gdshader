// The shine of the lens: a disc, and the halo that a camera makes of it. The mesh is a square.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

#define OWN_VERTEX
#include "projector_volume.gdshaderinc"

// The framed picture in sRGB, small and soft.
uniform sampler2D colors : filter_linear, repeat_disable;
uniform float glare;
uniform float lens_radius;

// The lens on the screen, as UV; the depth in front of which something hides it; and its radius, as a share of the square's.
varying vec4 lens;

const int PROBES = 12;
// In metres. A projector's own glass and housing lie this near the lens, and don't hide it.
const float HOUSING = 0.2;

// Adds to `seen` the share of the lens that nothing is in front of. `reach` is in UV.
#define PROBE(seen, reach) \
	for (int i = 0; i < PROBES; i++) { \
		vec2 probe = lens.xy + vec2(cos(float(i) * 2.4), sin(float(i) * 2.4)) * sqrt((float(i) + 0.5) / float(PROBES)) * (reach); \
		seen += probe == clamp(probe, 0.0, 1.0) && DEPTH_AT(probe) <= lens.z ? 1.0 / float(PROBES) : 0.0; \
	}

vec3 color_at(vec2 point) {
	return to_linear(textureLod(colors, point * vec2(0.5, -0.5) + 0.5, 0.0).rgb);
}

// What the lens sends along `way`, in the light's space.
vec3 light_along(vec3 way) {
	vec3 mean = vec3(0.0);
	for (int i = 0; i < 16; i++) {
		mean += color_at(vec2(float(i & 3), float(i >> 2)) * 0.44 - 0.66) / 16.0;
	}
	vec2 point = way.xy / max(-way.z, 1e-3) / extent;
	float beyond = max(abs(point.x), abs(point.y)) - 1.0;
	float stray = smoothstep(0.0, 0.3, -way.z) * (0.02 + 0.06 / (1.0 + 4.0 * max(beyond, 0.0)));
	return color_at(point) * (1.0 - smoothstep(-0.05, 0.05, beyond)) + mean * stray;
}

void vertex() {
	vec3 middle = MODELVIEW_MATRIX[3].xyz;
	vec3 to_eye = PROJECTION_MATRIX[3][3] == 1.0 ? vec3(0.0, 0.0, 1.0) : normalize(-middle);
	vec3 light = light_along(to_eye * mat3(MODELVIEW_MATRIX)) * light_color * glare / EXPOSURE;
	light *= distance_fade(length(middle)) * fog_clearness(length(middle), MODEL_MATRIX[3].y);

	vec4 projected = PROJECTION_MATRIX * vec4(middle, 1.0);
	vec4 housing = PROJECTION_MATRIX * vec4(middle + to_eye * min(HOUSING, -middle.z * 0.5), 1.0);
	// These are in half heights of the screen. A lens that is far away is drawn larger and fainter.
	float radius = lens_radius * abs(PROJECTION_MATRIX[1][1]) / projected.w;
	float drawn_radius = clamp(radius, 0.006, 0.2);
	light *= min(radius / drawn_radius, 1.0);
	float size = min(drawn_radius * clamp(34.0 * pow(luma(light), 0.35), 4.0, 60.0), 1.2);
	vec2 to_clip = vec2(VIEWPORT_SIZE.y / VIEWPORT_SIZE.x, 1.0);
	lens = vec4(projected.xy / projected.w * 0.5 + 0.5, (housing.z / housing.w - clip_depth(0.0)) / (1.0 - clip_depth(0.0)), drawn_radius / size);
	UV = VERTEX.xy;
	UV2 = to_clip * max(drawn_radius, 0.015);

	float seen = 1.0;
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	seen = 0.0;
	PROBE(seen, UV2)
#endif
	COLOR.rgb = light * seen;
	POSITION = vec4(projected.xy / projected.w + UV * size * to_clip, 0.5, 1.0);
	if (middle.z > -0.02 || luma(COLOR.rgb) < 1e-5 || !is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX)) {
		POSITION = OFF_SCREEN;
	}
	VERTEX = NOWHERE;
}

void fragment() {
	// Adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = 0.0;
	ALBEDO = vec3(0.0);
	float reach = length(UV);
	if (reach < 1.0) {
		float radii = reach / lens.w;
		float disc = 1.0 - smoothstep(0.7, 1.1, radii);
		float halo = pow(1.0 + 0.45 * radii * radii, -1.15);
		vec2 way = abs(UV) / max(reach, 1e-4);
		// Six rays, as from a camera's iris.
		float ray = max(way.x, dot(way, vec2(0.5, 0.866)));
		halo *= 1.0 + smoothstep(1.5, 6.0, radii) * 1.6 * exp((ray - 1.0) * (60.0 + 14.0 * radii));
		float seen = 1.0;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
		// On Compatibility, a vertex shader can't read depth.
		seen = 0.0;
		PROBE(seen, UV2)
#endif
		vec3 light = COLOR.rgb * seen * (12.0 * disc + 5.0 * halo * (1.0 - reach) * (1.0 - reach));
		ALBEDO = albedo_to_blend(added_light(light, STORED_AT(SCREEN_UV)));
	}
}
