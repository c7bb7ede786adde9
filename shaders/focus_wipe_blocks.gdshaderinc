// Draws a wipe in the squares of a pixel-art game.

// The side of a square in the screen's pixels, or 0 for none.
uniform float pixel_size;

vec2 block_center(vec2 at) {
	return pixel_size > 0.0 ? (floor(at / pixel_size) + 0.5) * pixel_size : at;
}

// A distance from the edge that leaves no square half covered.
float in_whole_blocks(float length_in_pixels) {
	return pixel_size > 0.0 ? (floor(length_in_pixels / pixel_size) + 0.5) * max(pixel_size, 1.0) : length_in_pixels;
}
