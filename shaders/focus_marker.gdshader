shader_type canvas_item;
render_mode unshaded;

#include "focus.gdshaderinc"
#include "focus_linear.gdshaderinc"

// Each has its place in pixels, then an arrow's direction, or zero for a mark.
uniform vec4 markers[8];
uniform int marker_count;
uniform float half_size;
uniform vec4 color : source_color;
uniform vec4 outline_color : source_color;
// A region is the corner and size of the picture in its texture, in UV. With no texels, the built-in shape is drawn.
// A margin is as an AtlasTexture's, in texels.
uniform sampler2D mark_texture : source_color, filter_linear_mipmap, repeat_disable;
uniform vec4 mark_region;
uniform vec2 mark_texels;
uniform vec4 mark_margin;
uniform sampler2D arrow_texture : source_color, filter_linear_mipmap, repeat_disable;
uniform vec4 arrow_region;
uniform vec2 arrow_texels;
uniform vec4 arrow_margin;
uniform bool is_pixel_art;

// The shapes are distances from their edges, in half sizes.
const float OUTLINE = 0.1;

float beyond_diamond(vec2 at, float reach) {
	vec2 beyond = abs(vec2(at.x + at.y, at.x - at.y)) * 0.7071068 - reach * 0.7071068;
	return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
}

float beyond_mark(vec2 at) {
	return abs(beyond_diamond(at, 0.62) - 0.04) - 0.2;
}

float from_segment(vec2 at, vec2 from, vec2 to) {
	vec2 along = to - from;
	return length(at - from - along * clamp(dot(at - from, along) / dot(along, along), 0.0, 1.0));
}

// A dart that points along x.
float beyond_arrow(vec2 at) {
	const vec2 TIP = vec2(0.76, 0.0);
	const vec2 BARB = vec2(-0.52, 0.56);
	const vec2 NOTCH = vec2(-0.2, 0.0);
	vec2 folded = vec2(at.x, abs(at.y));
	float away = min(from_segment(folded, TIP, BARB), from_segment(folded, BARB, NOTCH));
	float height = folded.y / BARB.y;
	bool inside = folded.x < mix(TIP.x, BARB.x, height) && folded.x > mix(NOTCH.x, BARB.x, height);
	return (inside ? -away : away) - 0.09;
}

// This and `pictured` give premultiplied colours.
vec4 outlined(float beyond) {
	float body = clamp(0.5 - beyond * half_size, 0.0, 1.0);
	float line = clamp(0.5 - (beyond - OUTLINE) * half_size, 0.0, 1.0) * outline_color.a;
	return mix(vec4(FOCUS_SRGB(outline_color).rgb, 1.0) * line, vec4(FOCUS_SRGB(color).rgb, 1.0), body);
}

vec4 pictured(sampler2D sheet, vec4 region, vec2 texels, vec4 margin, vec2 at) {
	vec2 whole = texels + margin.zw;
	float texels_in_half = max(whole.x, whole.y) / 2.0;
	vec2 place = at * texels_in_half + whole / 2.0 - margin.xy;
	vec2 inside = clamp(min(place, texels - place) * half_size / texels_in_half + 0.5, 0.0, 1.0);
	float level = max(log2(texels_in_half / half_size), 0.0);
	if (is_pixel_art && level == 0.0) {
		place = floor(place) + 0.5;
		inside = step(0.5, inside);
	}
	// Half a texel short of the edge, so that an atlas's neighbours don't bleed in.
	vec4 texel = textureLod(sheet, region.xy + region.zw * clamp(place, vec2(0.5), texels - 0.5) / texels, level);
	return vec4(FOCUS_SRGB(texel).rgb, 1.0) * texel.a * inside.x * inside.y;
}

void fragment() {
	vec4 sum = vec4(0.0);
	for (int i = 0; i < marker_count; i++) {
		vec2 at = (pixel - markers[i].xy) / half_size;
		vec2 way = markers[i].zw;
		vec4 marker;
		if (way == vec2(0.0)) {
			marker = mark_texels.x > 0.0 ? pictured(mark_texture, mark_region, mark_texels, mark_margin, at) : outlined(beyond_mark(at));
		} else {
			at = vec2(dot(at, way), dot(at, vec2(-way.y, way.x)));
			marker = arrow_texels.x > 0.0 ? pictured(arrow_texture, arrow_region, arrow_texels, arrow_margin, at) : outlined(beyond_arrow(at));
		}
		sum += marker * (1.0 - sum.a);
	}
	vec4 all_markers = vec4(sum.rgb / max(sum.a, 1e-4), sum.a * color.a * intensity);
	COLOR = FOCUS_BLENDED(all_markers);
}
