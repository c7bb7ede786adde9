// A lamp that stands for the lit surface, as eleven numbers in a row of texels: its colour, place, direction, range
// and radius. `bounce.rs` reads them too.

vec2 encode_number(float number) {
	// Some drivers' asinh loses all precision below zero.
	float code = floor(clamp(sign(number) * asinh(abs(number) * 1024.0) / 32.0 + 0.5, 0.0, 0.999) * 65536.0 + 0.5);
	return vec2(floor(code / 256.0), mod(code, 256.0)) / 255.0;
}

float decode_number(vec2 bytes) {
	return sinh((dot(round(bytes * 255.0), vec2(256.0, 1.0)) / 65536.0 - 0.5) * 32.0) / 1024.0;
}
