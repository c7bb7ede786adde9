// Motes that drift through the beam and glint in the picture's colours.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_disabled, depth_draw_never;

#include "projector_light.gdshaderinc"

uniform float density;
uniform float dust;
uniform float drift;

// Each quad's corners are in VERTEX.xy and its number, from 0 to 1, in VERTEX.z. The corner travels in UV and
// the glint in COLOR, since a phone may have no room for more varyings.
void vertex() {
	vec4 random = fract(sin((VERTEX.z * 997.0 + 1.0) * vec4(1.31, 2.17, 3.73, 5.03)) * 4375.85);
	float depth = mix(0.04, 0.75, random.z * random.z) * min(light_range, 16.0);
	vec3 sway = sin(drift * floor(9.0 + 22.0 * random.wxy) + random.yzw * 40.0) * 0.09;
	float fall = fract(random.y - drift / TAU * floor(2.0 + 5.0 * random.w));
	vec3 position = vec3((vec2(random.x, fall) * 2.0 - 1.0) * extent * depth, -depth) + sway * min(depth, 1.0);

	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(position, 1.0);
	float radius = mix(0.001, 0.003, random.w) * abs(PROJECTION_MATRIX[1][1]) / POSITION.w * VIEWPORT_SIZE.y / 2.0;
	// A mote under a pixel wide is drawn larger and fainter, so that it doesn't crawl.
	float drawn_radius = clamp(radius, 1.2, 5.0);
	UV = VERTEX.xy;
	POSITION.xy += UV * drawn_radius * 2.0 / VIEWPORT_SIZE * POSITION.w;

	float twinkle = 0.55 + 0.45 * sin(drift * floor(90.0 + 200.0 * random.x) + random.z * 90.0);
	// Most motes are faint, and a few catch the light.
	float catch_share = pow(fract(random.x * 61.0 + random.w * 17.0), 3.0) * 0.9 + 0.1;
	vec3 color = light_color * (distance_fade(length(MODELVIEW_MATRIX[3].xyz)) / EXPOSURE);
	COLOR.rgb = min(light_in_air(position) * color * (density * 14.0 * twinkle * catch_share * min(radius / drawn_radius, 1.0)), 1.0);
	if (VERTEX.z >= dust || POSITION.w <= 0.0 || !is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX)) {
		POSITION = OFF_SCREEN;
	}
	VERTEX = NOWHERE;
}

void fragment() {
	// Adds, and unlike blend_add leaves a transparent viewport transparent.
	ALPHA = 0.0;
	ALBEDO = COLOR.rgb * (1.0 - smoothstep(0.0, 1.0, length(UV)));
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	ALBEDO = to_srgb(ALBEDO) * 0.55;
#endif
}
