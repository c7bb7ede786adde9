// A Gaussian blur of the screen that is equally strong on every renderer.

#include "screen_levels.gdshaderinc"

// Each arm stands for a cross of four taps.
uniform vec2 blur_arms[6];
uniform int blur_arm_count;

vec4 cross_of_taps(vec2 uv, vec2 arm, vec2 spread, float level) {
	vec2 along = arm * spread;
	vec2 across = vec2(-arm.y, arm.x) * spread;
	return textureLod(screen, uv + along, level) + textureLod(screen, uv - along, level)
		+ textureLod(screen, uv + across, level) + textureLod(screen, uv - across, level);
}

vec4 blurred_screen(vec2 uv, vec2 pixel_size, float deviation) {
	vec2 levels = blur_levels(deviation);
	float level = levels.x;
	float next_share = levels.y;
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	return textureLod(screen, uv, level + next_share);
#else
	float supplied = level_variance * (exp2(2.0 * level) * (1.0 + 3.0 * next_share) - 1.0);
	vec2 spread = sqrt(max(deviation * deviation - supplied, 0.0)) * pixel_size;
	vec4 sum = cross_of_taps(uv, blur_arms[0], spread, level + next_share);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	for (int i = 1; i < blur_arm_count; i++) {
		sum += cross_of_taps(uv, blur_arms[i], spread, level + next_share);
	}
#endif
	return sum / float(4 * blur_arm_count);
#endif
}
