shader_type canvas_item;
render_mode unshaded;

#include "focus.gdshaderinc"

// Lengths are in pixels.
uniform vec4 color : source_color;
uniform float thickness;
uniform float glow;
uniform float gap;

float line(float away) {
	float core = clamp(thickness / 2.0 + 0.5 - away, 0.0, 1.0);
	float halo = clamp(1.0 - (away - thickness / 2.0) / max(glow, 1e-3), 0.0, 1.0);
	return max(core, 0.4 * halo * halo * halo * min(glow, 1.0));
}

void fragment() {
	float opacity = 0.0;
	for (int i = 0; i < target_count; i++) {
		vec2 away = abs(pixel - targets[i] * screen_size);
		float outside_gap = clamp(max(away.x, away.y) - gap + 1.0, 0.0, 1.0);
		opacity = max(opacity, line(min(away.x, away.y)) * outside_gap * target_weights[i]);
	}
	COLOR = vec4(color.rgb, color.a * opacity * intensity);
}
