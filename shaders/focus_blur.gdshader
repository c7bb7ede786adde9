shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "focus.gdshaderinc"
#include "screen_blur.gdshaderinc"
#ifdef LINEAR_2D
#include "color.gdshaderinc"
#endif

// The blur's deviation in pixels of the render target, already multiplied by the intensity.
uniform float sigma;
uniform float sharp_radius;
uniform float falloff;

float sharpness_at(vec2 offset) {
	return 1.0 - smoothstep(0.0, max(falloff, 1.0), length(offset) - sharp_radius);
}

void fragment() {
	float sharpness = sharpness_at(pixel - target * screen_size) * target_weights[0];
	for (int i = 1; i < target_count; i++) {
		sharpness = max(sharpness, sharpness_at(pixel - targets[i] * screen_size) * target_weights[i]);
	}
	COLOR = blurred_screen(SCREEN_UV, SCREEN_PIXEL_SIZE, sigma * (1.0 - sharpness));
#ifdef LINEAR_2D
	// With HDR 2D, the screen was turned to sRGB just before.
	float coverage = coverage_of(COLOR);
	COLOR.rgb = to_linear(COLOR.rgb / coverage) * coverage;
#endif
}
