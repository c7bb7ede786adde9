// Writes the lens view's depth into its colours.

#include "color.gdshaderinc"
#include "projector_views.gdshaderinc"
#include "projector_lens_format.gdshaderinc"
#include "projector_z_clip.gdshaderinc"

uniform sampler2D depth_texture : hint_depth_texture, filter_nearest;
#ifdef KEEPS_COLORS
uniform sampler2D screen : hint_screen_texture, filter_nearest;
#endif

void vertex() {
	bool shows = is_lens_camera(CAMERA_VISIBLE_LAYERS);
#ifndef KEEPS_COLORS
	// Another view from the same place may hold colours, which this would paint over.
	shows = shows && depth_shift(CAMERA_VISIBLE_LAYERS) == 0.0;
#endif
	POSITION = shows ? vec4(VERTEX.xy, 0.5, 1.0) : OFF_SCREEN;
	VERTEX = NOWHERE;
}

void fragment() {
	float depth = texelFetch(depth_texture, ivec2(FRAGCOORD.xy - vec2(depth_shift(CAMERA_VISIBLE_LAYERS), 0.0)), 0).r;
	ALBEDO = encode_depth(-position_at(INV_PROJECTION_MATRIX, vec3(0.5, 0.5, true_depth(depth))).z);
#ifdef KEEPS_COLORS
	if (!holds_depth(FRAGCOORD.xy, CAMERA_VISIBLE_LAYERS)) {
		// The copy has no transparent things, whose colours would land on what is behind them.
		ALBEDO = texelFetch(screen, ivec2(FRAGCOORD.xy), 0).rgb;
	}
#endif
	ALPHA = 1.0;
}
