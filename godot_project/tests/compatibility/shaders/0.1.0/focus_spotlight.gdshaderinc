#include "focus.gdshaderinc"

uniform vec4 color : source_color;
// Half the size, then the corner radius, in pixels. A circle is a box that is all corner.
uniform vec3 boxes[8];
uniform float softness;

float shade_at(vec2 at) {
	float light = 0.0;
	for (int i = 0; i < target_count; i++) {
		vec2 beyond = abs(at - targets[i] * screen_size) - boxes[i].xy + boxes[i].z;
		float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - boxes[i].z;
		light = max(light, (1.0 - smoothstep(-0.5, softness + 0.5, outside)) * target_weights[i]);
	}
	return (1.0 - light) * intensity;
}
