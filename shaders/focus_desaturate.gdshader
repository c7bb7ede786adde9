// The spotlight when it drains colour too.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"
#include "focus_spotlight.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform float desaturation;

// Colours are premultiplied, so on a transparent viewport only the shade and the outline add to the alpha.
void fragment() {
	vec4 behind = textureLod(screen, SCREEN_UV, 0.0);
	vec4 shade_color = vec4(color.rgb, 1.0);
	vec4 line_color = vec4(outline_color.rgb, 1.0);
#ifdef LINEAR_2D
	// With HDR 2D, it mixes as it would in sRGB.
	behind.rgb = to_srgb(behind.rgb / coverage_of(behind)) * coverage_of(behind);
	shade_color.rgb = to_srgb(color.rgb);
	line_color.rgb = to_srgb(outline_color.rgb);
#endif
	vec2 shown = shade_and_outline_at(pixel);
	vec4 shade = mix(vec4(mix(behind.rgb, vec3(luma(behind.rgb)), desaturation), behind.a), shade_color, color.a);
	COLOR = mix(mix(behind, shade, shown.x), line_color, shown.y);
#ifdef LINEAR_2D
	COLOR.rgb = to_linear(COLOR.rgb / coverage_of(COLOR)) * coverage_of(COLOR);
#endif
}
