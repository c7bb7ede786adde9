// The spotlight when it drains colour too.
shader_type canvas_item;
render_mode unshaded;

#include "color.gdshaderinc"
#include "focus_spotlight.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform float desaturation;

void fragment() {
	vec3 behind = textureLod(screen, SCREEN_UV, 0.0).rgb;
	vec2 shown = shade_and_outline_at(pixel);
#ifdef LINEAR_2D
	// With HDR 2D, it mixes as it would in sRGB.
	behind = to_srgb(behind);
	vec3 shade = mix(mix(behind, vec3(luma(behind)), desaturation), to_srgb(color.rgb), color.a);
	COLOR = vec4(to_linear(mix(mix(behind, shade, shown.x), to_srgb(outline_color.rgb), shown.y)), 1.0);
#else
	vec3 shade = mix(mix(behind, vec3(luma(behind)), desaturation), color.rgb, color.a);
	COLOR = vec4(mix(mix(behind, shade, shown.x), outline_color.rgb, shown.y), step(1e-4, shown.x + shown.y));
#endif
}
