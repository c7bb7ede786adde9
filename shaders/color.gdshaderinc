vec3 to_linear(vec3 srgb) {
	return mix(pow((max(srgb, 0.0) + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

vec3 to_srgb(vec3 linear) {
	return mix(1.055 * pow(max(linear, 0.0), vec3(1.0 / 2.4)) - 0.055, linear * 12.92, lessThan(linear, vec3(0.0031308)));
}

float luma(vec3 rgb) {
	return dot(rgb, vec3(0.2126, 0.7152, 0.0722));
}

// What a pixel's colour is premultiplied by. Light that was added to a clear part has more colour than alpha.
float coverage_of(vec4 pixel_color) {
	return clamp(max(max(pixel_color.r, pixel_color.g), max(pixel_color.b, pixel_color.a)), 1e-5, 1.0);
}
