// The picture at half its size, and softened. It is drawn inside a mask, and so into the back buffer. Lengths are in
// pixels of the render target.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D screen : filter_linear, repeat_disable;
#else
uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
#endif
// A pixel of the screen is at half its place plus this.
uniform vec2 copy_offset;
// The corners that the middle of the taps is kept between.
uniform vec4 copy_limits;
// How far each tap lies from that middle on both axes.
uniform float copy_reach;

void fragment() {
	vec2 pixel = (SCREEN_UV / SCREEN_PIXEL_SIZE - copy_offset) * 2.0;
	vec2 uv = clamp(pixel, copy_limits.xy, copy_limits.zw) * SCREEN_PIXEL_SIZE;
	vec4 arms = vec4(1.0, 1.0, 1.0, -1.0) * SCREEN_PIXEL_SIZE.xyxy * copy_reach;
	COLOR = (textureLod(screen, uv + arms.xy, 0.0) + textureLod(screen, uv - arms.xy, 0.0)
		+ textureLod(screen, uv + arms.zw, 0.0) + textureLod(screen, uv - arms.zw, 0.0)) / 4.0;
}
