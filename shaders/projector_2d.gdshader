// Turns a picture into a 2D light's texture: sRGB, with straight alpha.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "color.gdshaderinc"

// The picture, with its colours premultiplied by alpha.
uniform sampler2D picture : filter_linear, repeat_disable;
uniform bool picture_is_linear;
uniform bool picture_is_nearest;
// In the picture's pixels. It puts texels of an enlarged texture on their middles.
uniform float shift;
// The picture before any film. Alpha is read from here, since a film makes `picture` opaque.
uniform sampler2D original : filter_linear, repeat_disable;

void fragment() {
	vec2 size = vec2(textureSize(picture, 0));
	vec2 uv = picture_is_nearest ? (floor(UV * size) + 0.5) / size : UV + shift / size;
	vec4 color = vec4(textureLod(picture, uv, 0.0).rgb, textureLod(original, uv, 0.0).a);
	// Additive drawing can leave more colour than alpha.
	float alpha = clamp(max(max(color.r, color.g), max(color.b, color.a)), 0.0, 1.0);
	color.rgb /= max(alpha, 1e-4);
	if (picture_is_linear) {
		color.rgb = to_srgb(color.rgb);
	}
	COLOR = vec4(color.rgb, alpha);
}
