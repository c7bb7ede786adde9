#include "focus.gdshaderinc"

uniform vec4 color : source_color;
// Half the size, then the corner radius, in pixels. A circle is a box that is all corner.
uniform vec3 boxes[8];
uniform float softness;
uniform float outline;
uniform vec4 outline_color : source_color;

// How much of the shade shows, and how much of the outline.
vec2 shade_and_outline_at(vec2 at) {
	float light = 0.0;
	float line = 0.0;
	for (int i = 0; i < target_count; i++) {
		vec2 beyond = abs(at - targets[i] * screen_size) - boxes[i].xy + boxes[i].z;
		float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - boxes[i].z;
		light = max(light, (1.0 - smoothstep(-0.5, softness + 0.5, outside)) * target_weights[i]);
		line = max(line, clamp(min(outside, outline - outside) + 0.5, 0.0, min(outline, 1.0)) * target_weights[i]);
	}
	return vec2(1.0 - light, line * outline_color.a) * intensity;
}
