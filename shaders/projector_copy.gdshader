// Copies a picture onto black, in sRGB.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

// The picture, with its colours premultiplied by alpha.
uniform sampler2D picture : filter_linear, repeat_disable;
uniform bool picture_is_linear;

void fragment() {
	vec3 color = textureLod(picture, UV, 0.0).rgb;
	COLOR = vec4(picture_is_linear ? to_srgb(color) : color, 1.0);
}
