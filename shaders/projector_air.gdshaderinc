// What the beam's shafts and motes share with the fog. Include projector_light.gdshaderinc first.

// It spans `extent + margin`. Its colour is the root of the light, and its alpha the `depth_code` at which that ends.
uniform sampler2D air_picture : filter_linear, repeat_disable;
// The depth whose code is a half.
uniform float middle_depth;

float depth_code(float depth) {
	return depth / (depth + middle_depth);
}

// From the lens plane to the UV of `air_picture`, but for an offset of a half.
vec2 air_scale() {
	return vec2(0.5, -0.5) / (extent + margin);
}

// The picture's light that gets to a position, which is measured from where the beam's sides meet.
vec3 picture_in_air(vec3 position) {
	vec4 found = textureLod(air_picture, position.xy / -position.z * air_scale() + 0.5, 0.0);
	return found.rgb * found.rgb * step(depth_code(-position.z), found.a);
}
