// A Gaussian blur of the screen that is equally strong on every renderer.

uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap, repeat_disable;
uniform float level_variance;
uniform float max_level;
uniform float mipmap_share;
uniform vec2 taps[24];
uniform int tap_count;

// `deviation` is in pixels of the render target. A uniform of the same name would silently replace it.
vec4 blurred_screen(vec2 uv, vec2 pixel_size, float deviation) {
	float area = 1.0 + deviation * deviation * mipmap_share / level_variance;
	float level = min(floor(0.5 * log2(area)), max_level);
	float level_area = exp2(2.0 * level);
	// Blending two levels blends their variances.
	float next_share = min((area / level_area - 1.0) / 3.0, max_level - level);
	float supplied = level_variance * (level_area * (1.0 + 3.0 * next_share) - 1.0);
	vec2 spread = sqrt(max(deviation * deviation - supplied, 0.0)) * pixel_size;

	vec4 sum = textureLod(screen, uv + taps[0] * spread, level + next_share);
	for (int i = 1; i < tap_count; i++) {
		sum += textureLod(screen, uv + taps[i] * spread, level + next_share);
	}
	return sum / float(tap_count);
}
