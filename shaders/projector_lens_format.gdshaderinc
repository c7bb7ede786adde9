// Each pixel of a lens view holds a surface's distance. Five bits a channel, clear of the darkest
// values, survive every renderer's colour buffer and sRGB conversion.
//
// For matte shading the view is a chequerboard instead. Even squares hold a surface's colour, and the
// square to the right of each holds its distance.

const float DIGIT_BASE = 0.31;
const float DIGIT_STEP = 0.68 / 32.0;
const float CODES_PER_OCTAVE = 32767.0 / 20.0;
// Depths beyond this, and so beyond any range, mark a surface that casts no shadow.
const float CLEAR_DEPTH = 6000.0;

// How far to the right of a surface this lens camera keeps its distance. The layer is that of `layers.rs`.
float depth_shift(uint visible_layers) {
	return float((visible_layers >> 29u) & 1u);
}

bool holds_depth(vec2 pixel, uint visible_layers) {
	return depth_shift(visible_layers) == 0.0 || ((int(pixel.x) + int(pixel.y)) & 1) == 1;
}

// Encodes a depth as an ALBEDO, which on Compatibility is sRGB.
vec3 encode_depth(float depth) {
	int code = int(clamp((log2(depth) + 7.0) * CODES_PER_OCTAVE + 0.5, 0.0, 32767.0));
	vec3 srgb = (vec3(ivec3(code >> 10, code >> 5, code) & ivec3(31)) + 0.5) * DIGIT_STEP + DIGIT_BASE;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return srgb;
#else
	return to_linear(srgb);
#endif
}

// The depth's logarithm to base 2.
float decode_octaves(vec3 color) {
	return dot(floor((color - DIGIT_BASE) / DIGIT_STEP), vec3(1024.0, 32.0, 1.0)) / CODES_PER_OCTAVE - 7.0;
}

float decode_depth(vec3 color) {
	return exp2(decode_octaves(color));
}

// The depth to store for a surface that casts no shadow. It keeps the real one, coarsely.
float as_clear(float depth) {
	return (CLEAR_DEPTH + 100.0) * pow(max(depth * 8.0, 1.0), 0.034);
}

// The real depth, whether or not the surface casts a shadow.
float surface_depth(float stored) {
	return stored < CLEAR_DEPTH ? stored : pow(stored / (CLEAR_DEPTH + 100.0), 1.0 / 0.034) / 8.0;
}
