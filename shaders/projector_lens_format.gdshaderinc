// The lens view is a chequerboard. Even squares hold a surface's colour; the square beside each
// holds that surface's distance. Five bits a channel, clear of the darkest values, survive every
// renderer's colour buffer and sRGB conversion.

const float DIGIT_BASE = 0.31;
const float DIGIT_STEP = 0.68 / 32.0;
const float CODES_PER_OCTAVE = 32767.0 / 19.0;

bool is_lens_camera(uint visible_layers) {
	return (visible_layers >> 30u) == 2u;
}

vec3 encode_depth(float depth) {
	int code = int(clamp((log2(depth) + 7.0) * CODES_PER_OCTAVE + 0.5, 0.0, 32767.0));
	return (vec3(ivec3(code >> 10, code >> 5, code) & ivec3(31)) + 0.5) * DIGIT_STEP + DIGIT_BASE;
}

float decode_depth(vec3 color) {
	float code = dot(floor((color - DIGIT_BASE) / DIGIT_STEP), vec3(1024.0, 32.0, 1.0));
	return exp2(code / CODES_PER_OCTAVE - 7.0);
}

// Compatibility's clip space is twice as deep as the others'.
float clip_depth(float depth) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return depth * 2.0 - 1.0;
#else
	return depth;
#endif
}
