// Drawn last in the lens view, where it fills the odd squares with depth.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

#include "color.gdshaderinc"
#include "projector_lens_format.gdshaderinc"

uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;

void vertex() {
	POSITION = is_lens_camera(CAMERA_VISIBLE_LAYERS) ? vec4(VERTEX.xy, 0.5, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}

void fragment() {
	ivec2 pixel = ivec2(FRAGCOORD.xy);
	if (((pixel.x + pixel.y) & 1) == 0) {
		discard;
	}
	float depth = texelFetch(depth_texture, ivec2(pixel.x ^ 1, pixel.y), 0).r;
	vec4 view = INV_PROJECTION_MATRIX * vec4(0.0, 0.0, clip_depth(depth), 1.0);
	ALBEDO = encode_depth(-view.z / view.w);
#if CURRENT_RENDERER != RENDERER_COMPATIBILITY
	ALBEDO = to_linear(ALBEDO);
#endif
	ALPHA = 1.0;
}
