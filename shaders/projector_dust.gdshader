// Motes that hang in the world, and in the beam glint in the picture's colours.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_disabled, depth_draw_never;

#include "projector_light.gdshaderinc"
#include "projector_clearness.gdshaderinc"
#include "projector_beam.gdshaderinc"

// Motes repeat through the world in cubes of this side, and those of the cube around the beam are drawn.
uniform float cube_side;

// Four random numbers from 0 to 1.
vec4 mote_numbers(uint key) {
	uvec4 bits = uvec4(key) * uvec4(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du, 0x27d4eb2fu) + uvec4(0x165667b1u);
	bits = (bits ^ (bits >> uvec4(15u))) * uvec4(0x2c1b3c6du);
	bits = (bits ^ (bits >> uvec4(13u))) * uvec4(0x297a2d39u);
	return vec4(bits >> uvec4(8u)) / 16777216.0;
}

// Each quad's corners are in VERTEX.xy and its number, from 0 to 1, in VERTEX.z. The corner travels in UV and
// the glint in COLOR, since a phone may have no room for more varyings.
void vertex() {
	uint number = uint(VERTEX.z * 65536.0);
	vec4 place = mote_numbers(number);
	vec4 random = mote_numbers(number + 65536u);
	// A beam is narrow at first, and would hardly ever meet a mote of the large cube there.
	float side = place.w < 0.8 ? cube_side : cube_side * 0.4;
	vec3 sway = sin(drift * floor(9.0 + 22.0 * random.wxy) + random.yzw * 40.0) * 0.09;
	float fall = drift / TAU * ceil((6.0 + 12.0 * random.w) / side);
	vec3 from_middle = -MODEL_MATRIX[2].xyz * side * 0.5;
	vec3 in_cube = fract(place.xyz - vec3(0.0, fall, 0.0) + (sway - MODEL_MATRIX[3].xyz - from_middle) / side) - 0.5;
	vec3 position = (in_cube * side + from_middle) * mat3(MODEL_MATRIX);
	vec3 from_apex = position - vec3(0.0, 0.0, apex_setback);

	UV = VERTEX.xy;
	POSITION = OFF_SCREEN;
	bool is_lit = random.z < dust && position.z < 0.0 && all(lessThan(abs(from_apex.xy), extent * -from_apex.z));
	if (is_lit && is_viewer(CAMERA_VISIBLE_LAYERS, INV_VIEW_MATRIX, PROJECTION_MATRIX)) {
		vec4 in_view = MODELVIEW_MATRIX * vec4(position, 1.0);
		vec4 projected = PROJECTION_MATRIX * in_view;
		float radius = mix(0.001, 0.003, random.w) * abs(PROJECTION_MATRIX[1][1]) / projected.w * VIEWPORT_SIZE.y / 2.0;
		// A mote under a pixel wide is drawn larger and fainter, so that it doesn't crawl.
		float drawn_radius = clamp(radius, 1.2, 5.0);
		if (projected.w > 0.0) {
			POSITION = projected + vec4(UV * drawn_radius * 2.0 / VIEWPORT_SIZE * projected.w, 0.0, 0.0);
		}

		float glint = 0.55 + 0.45 * sin(drift * floor(90.0 + 200.0 * random.x) + random.y * 90.0);
		// Most motes are faint, and a few catch the light.
		glint *= pow(fract(random.x * 61.0 + random.w * 17.0), 3.0) * 0.9 + 0.1;
		// Unseen, a mote passes from one side of the cube to the other.
		glint *= 1.0 - smoothstep(0.4, 0.5, max(abs(in_cube.x), max(abs(in_cube.y), abs(in_cube.z))));
		glint *= smoothstep(0.0, near_fade * 0.4, length(in_view.xyz)) * min(radius / drawn_radius, 1.0);
		vec3 color = light_color * (distance_fade(length(MODELVIEW_MATRIX[3].xyz)) / EXPOSURE);
		COLOR.rgb = min(picture_in_air(from_apex) * color * (beam_falloff(from_apex) * density * 20.0 * glint), 1.0);
		COLOR.rgb *= fog_clearness(length(in_view.xyz), (MODEL_MATRIX * vec4(position, 1.0)).y);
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
