// The focus blur far from the targets, where it is the same for all pixels.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "screen_blur.gdshaderinc"

uniform float even_level;
// One arm of the cross of taps, in pixels of the render target.
uniform vec2 even_arm;

void fragment() {
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	COLOR = textureLod(screen, SCREEN_UV, even_level);
#else
	COLOR = cross_of_taps(SCREEN_UV, even_arm, SCREEN_PIXEL_SIZE, even_level) / 4.0;
#endif
}
