// Dithers a picture into a sun's shadow map. The mesh is a cube, which is flattened onto the top of whichever cascade is
// being drawn, for whichever camera. In every other light's map it vanishes.
shader_type spatial;
render_mode unshaded, fog_disabled;

// Where the caster lies in a cascade: just under its top, which is 1.
const float DEPTH_OF_CASTER = 0.9995;
// The level that holds the picture's mean.
const int MEAN = 6;
// Every pattern repeats after this many texels.
const float PERIOD = 1040.0;

// The share of light that passes, in linear light, at several sizes.
uniform sampler2D slide : filter_linear, repeat_disable;
// The corner and size of each level in the slide, and the pixels of the first.
uniform vec4 levels[7];
uniform vec2 slide_pixels;
uniform mat4 to_light;
uniform vec2 frame_size;
uniform bool repeats;
// How far the picture has scrolled, in its UV.
uniform vec2 offset;
// For each of the light's suns: its x axis in the light's space, and how a colour opens its map.
uniform vec2 rolls[3];
uniform vec4 openings[3];
// The slices of the known cameras' views: near, far, and the half width and height at a depth of 1.
uniform vec4 slices[16];
// Roughly the texels across a cascade, and those by which the filter and the bias reach out of the view.
uniform float cascade_texels;
uniform float spread;
uniform bool is_threshold;
// The taps of Compatibility's filter.
uniform int lattice_steps;

// The picture's UV, and the place in the cascade from -0.5 to 0.5.
varying vec4 place;
varying flat vec4 level;
varying flat vec4 opening;
// The cascade's middle, in its own widths from the world's origin.
varying flat vec2 middle;
varying flat float threshold;

// The slice of the camera's view that a cascade of this radius was fitted around. It is 0 for a camera that is not known,
// such as a reflection probe's.
vec4 slice_of(mat4 camera_to_cascade, float radius) {
	vec4 found = vec4(1e9, 0.0, 0.0, 0.0);
	for (int index = 0; index < 16; index++) {
		vec4 slice = slices[index];
		float depth = (slice.x + slice.y) / 2.0;
		float own_radius = length(vec3(slice.zw * slice.y, slice.y - depth));
		vec2 center = (camera_to_cascade * vec4(0.0, 0.0, -depth, 1.0)).xy;
		if (abs(own_radius - radius) < 0.02 * radius && length(center) < 0.02 * radius) {
			found = vec4(min(found.x, slice.x), max(found.yzw, slice.yzw));
		}
	}
	return found.y > 0.0 ? found : vec4(0.0);
}

void vertex() {
	mat4 cascade_to_light = to_light * INV_VIEW_MATRIX;
	bool is_ours = false;
	opening = vec4(0.0);
	for (int share = 0; share < 3; share++) {
		if (distance(cascade_to_light[0].xy, rolls[share]) < 4e-4) {
			is_ours = true;
			opening = openings[share];
		}
	}
	is_ours = is_ours && PROJECTION_MATRIX[3][3] == 1.0 && distance(cascade_to_light[2].xyz, vec3(0.0, 0.0, 1.0)) < 4e-4;
	// The light's own view of the shadows, in `probes.rs`, is unshaded. The engine draws shadows for it all the same.
	is_ours = is_ours && distance((to_light * MAIN_CAM_INV_VIEW_MATRIX[0]).xyz, vec3(0.6, 0.8, 0.0)) > 4e-4;

	vec2 scale = vec2(PROJECTION_MATRIX[0][0], PROJECTION_MATRIX[1][1]);
	vec2 half_size = 1.0 / abs(scale);
	float texel = 2.0 * half_size.x / cascade_texels;
	// In metres from the cascade's middle.
	vec2 across = VERTEX.xy * half_size;
	if (repeats) {
		// A camera reads a third or so of a cascade, so only that is covered.
		mat4 camera_to_cascade = VIEW_MATRIX * MAIN_CAM_INV_VIEW_MATRIX;
		vec4 slice = slice_of(camera_to_cascade, half_size.x);
		if (slice.y > 0.0) {
			float margin = 0.005 * half_size.x + 2.0 * spread * texel;
			float depth = VERTEX.z > 0.0 ? slice.x : slice.y;
			vec3 corner = vec3(VERTEX.xy * slice.zw * depth, -depth) + VERTEX * margin;
			across = (camera_to_cascade * vec4(corner, 1.0)).xy;
		}
	} else {
		// The box around the frame, cut to the cascade.
		mat3 turn = mat3(cascade_to_light);
		vec2 reach = vec2(dot(abs(turn[0].xy), frame_size), dot(abs(turn[1].xy), frame_size)) / 2.0;
		vec2 center = -(cascade_to_light[3].xyz * turn).xy;
		across = clamp(center + VERTEX.xy * reach, -half_size, half_size);
	}
	POSITION = is_ours ? vec4(across * scale, DEPTH_OF_CASTER, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);

	vec2 in_frame = (cascade_to_light * vec4(across, 0.0, 1.0)).xy / frame_size;
	place = vec4(in_frame * vec2(1.0, -1.0) + 0.5, across / half_size / 2.0);
	middle = (INV_VIEW_MATRIX[3].xyz * mat3(INV_VIEW_MATRIX)).xy / half_size / 2.0;
	vec2 pixels_in_texel = texel * slide_pixels / frame_size;
	level = levels[clamp(int(log2(max(pixels_in_texel.x, pixels_in_texel.y)) + 0.5), 0, MEAN - 1)];

	// Cutting at the mean shows the shapes of a dark picture and of a pale one alike.
	vec3 mean = textureLod(slide, levels[MEAN].xy + levels[MEAN].zw / 2.0, 0.0).rgb;
	threshold = clamp(dot(mean, vec3(0.2126, 0.7152, 0.0722)) - 0.02, 0.1, 0.8);
}

// A 16 by 16 Bayer pattern, from 0 to 1.
float bayer(ivec2 cell) {
	int bits = ((cell.x ^ cell.y) & 15) | ((cell.y & 15) << 8);
	bits = ((bits & 0x101) << 6) | ((bits & 0x202) << 3) | (bits & 0x404) | ((bits & 0x808) >> 3);
	return (float(((bits & 255) << 1) | (bits >> 8)) + 0.5) / 256.0;
}

void fragment() {
	// The texels across the cascade: the power of two nearest to 1 over a texel's size, from that size's exponent.
	ivec2 size_bits = floatBitsToInt(abs(vec2(dFdx(place.z), dFdy(place.w))));
	vec2 count = intBitsToFloat((ivec2(0x7f400000) - size_bits) & ivec2(0x7f800000));
	// Texels are counted from the world's origin, so that the pattern stays put when the cascade steps.
	vec2 cell = floor(middle * count + 0.5) + floor(place.zw * count);
	cell -= floor(cell / PERIOD) * PERIOD;
	float needed = bayer(ivec2(cell));
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	float steps = float(lattice_steps);
	float rank = floor(fract((cell.x + cell.y * (lattice_steps == 5 ? 2.0 : 5.0) + 0.5) / steps) * steps);
	// A whole step has no grain, so a grey that is near one takes it. The eye allows more of that in the lights.
	vec2 ends = vec2(rank, rank + 1.0) / steps;
	vec2 slack = min(0.005 + ends * (0.16 - 0.09 * ends), 0.4 / steps);
	needed = mix(ends.x + slack.x, ends.y - slack.y, needed);
#else
	// A few lone dots would show more than their absence does.
	needed = clamp(needed, 0.015, 0.94);
#endif
	vec3 color = textureLod(slide, level.xy + fract(place.xy - offset) * level.zw, 0.0).rgb;
	bool is_outside = !repeats && place.xy != clamp(place.xy, 0.0, 1.0);
	if (is_outside || dot(vec4(color, 1.0), opening) > (is_threshold ? threshold : needed)) {
		discard;
	}
}
