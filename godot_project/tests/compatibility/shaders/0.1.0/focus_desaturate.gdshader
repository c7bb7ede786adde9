// The spotlight when it drains colour too.
shader_type canvas_item;
render_mode unshaded;

#include "color.gdshaderinc"
#include "focus_spotlight.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform float desaturation;

void fragment() {
	vec3 behind = textureLod(screen, SCREEN_UV, 0.0).rgb;
	COLOR = vec4(mix(mix(behind, vec3(luma(behind)), desaturation), color.rgb, color.a), shade_at(pixel));
}
