// Puts the picture and the depth at which its light ends into one texture, so that a sample of the air is one read.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "projector_light.gdshaderinc"
#include "projector_air.gdshaderinc"

// The framed picture in sRGB.
uniform sampler2D framed : filter_linear, repeat_disable;

void fragment() {
	COLOR = vec4(sqrt(to_linear(textureLod(framed, UV, 0.0).rgb)), 1.0);
	if (occlusion) {
		float depth = lens_depth_towards(clamp((UV - 0.5) / air_scale(), -extent, extent));
		// Rounded down, it lets no light through a thin wall.
		COLOR.a = floor(depth_code(depth + apex_setback) * 255.0) / 255.0;
	}
}
