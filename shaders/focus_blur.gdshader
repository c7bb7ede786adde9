shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "focus.gdshaderinc"
#include "screen_blur.gdshaderinc"

// With the intensity in it, in pixels of the render target.
uniform float sigma;
uniform float sharp_radius;
uniform float falloff;

void fragment() {
	float sharpness = 0.0;
	for (int i = 0; i < target_count; i++) {
		float away = distance(pixel, targets[i] * screen_size) - sharp_radius;
		sharpness = max(sharpness, (1.0 - smoothstep(0.0, max(falloff, 1.0), away)) * target_weights[i]);
	}
	COLOR = blurred_screen(SCREEN_UV, SCREEN_PIXEL_SIZE, sigma * (1.0 - sharpness));
}
