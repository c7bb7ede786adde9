#version 450
// The mean of four texels of the larger level.
layout(set = 0, binding = 0) uniform sampler2D larger;
layout(location = 0) out vec4 color;

void main() {
	color = textureLod(larger, 2.0 * gl_FragCoord.xy / vec2(textureSize(larger, 0)), 0.0);
}
