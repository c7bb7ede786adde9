// Turns a picture into a 2D light's texture: sRGB, with straight alpha.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

// Premultiplied.
uniform sampler2D picture : filter_linear, repeat_disable;
uniform bool picture_is_linear;

void fragment() {
	vec4 color = textureLod(picture, UV, 0.0);
	// Additive drawing can leave more colour than alpha.
	float alpha = clamp(max(max(color.r, color.g), max(color.b, color.a)), 0.0, 1.0);
	color.rgb /= max(alpha, 1e-4);
	if (picture_is_linear) {
		color.rgb = to_srgb(color.rgb);
	}
	COLOR = vec4(color.rgb, alpha);
}
