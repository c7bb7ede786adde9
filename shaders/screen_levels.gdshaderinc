// The screen with its mipmaps, and which of them blur it by a given amount.

uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap, repeat_disable;
uniform float level_variance;
uniform float max_level;
uniform float mipmap_share;

// Returns a whole level, and the share of the next. `deviation` is in pixels of the render target. It is not called
// `sigma`, because a uniform of that name would silently replace it.
vec2 blur_levels(float deviation) {
	float area = 1.0 + deviation * deviation * mipmap_share / level_variance;
	float level = min(floor(0.5 * log2(area)), max_level);
	// Blending two levels blends their variances.
	return vec2(level, min((area / exp2(2.0 * level) - 1.0) / 3.0, max_level - level));
}
