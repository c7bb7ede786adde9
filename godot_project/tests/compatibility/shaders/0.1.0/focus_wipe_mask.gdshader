shader_type canvas_item;
render_mode unshaded;

#include "focus.gdshaderinc"

// Distances to the hole's edge in radii, over a square that reaches `field_extent` radii out.
uniform sampler2D field : filter_linear, repeat_disable;
uniform float field_extent;
uniform float radius;

float beyond_edge(vec2 offset) {
	return textureLod(field, offset / (2.0 * field_extent * max(radius, 1e-3)) + 0.5, 0.0).r * radius
		+ max(max(abs(offset.x), abs(offset.y)) - radius * field_extent, 0.0);
}

#include "focus_wipe.gdshaderinc"
