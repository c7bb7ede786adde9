// The lens view is a chequerboard. Even squares hold a surface's colour; the square to the right of each
// holds that surface's distance. Five bits a channel, clear of the darkest values, survive every
// renderer's colour buffer and sRGB conversion.

const float DIGIT_BASE = 0.31;
const float DIGIT_STEP = 0.68 / 32.0;
const float CODES_PER_OCTAVE = 32767.0 / 20.0;
// Depths beyond this, and so beyond any range, mark a surface that casts no shadow.
const float CLEAR_DEPTH = 6000.0;

bool holds_depth(vec2 pixel) {
	return ((int(pixel.x) + int(pixel.y)) & 1) == 1;
}

// As linear light.
vec3 encode_depth(float depth) {
	int code = int(clamp((log2(depth) + 7.0) * CODES_PER_OCTAVE + 0.5, 0.0, 32767.0));
	return to_linear((vec3(ivec3(code >> 10, code >> 5, code) & ivec3(31)) + 0.5) * DIGIT_STEP + DIGIT_BASE);
}

float decode_depth(vec3 color) {
	float code = dot(floor((color - DIGIT_BASE) / DIGIT_STEP), vec3(1024.0, 32.0, 1.0));
	return exp2(code / CODES_PER_OCTAVE - 7.0);
}
