// Tells cameras apart, and what their buffers hold.

const vec4 OFF_SCREEN = vec4(2.0, 2.0, 2.0, 1.0);
// A VERTEX that no decal reaches. They would paint even an unshaded mesh.
const vec3 NOWHERE = vec3(0.0, 0.0, 1e6);

// The layers are those of `layers.rs`.
bool is_editor_camera(uint visible_layers) {
	return (visible_layers & 16777216u) != 0u;
}

bool is_own_camera(uint visible_layers) {
	return (visible_layers >> 20u) != 0u && !is_editor_camera(visible_layers);
}

bool is_lens_camera(uint visible_layers) {
	return (visible_layers >> 30u) == 2u && !is_editor_camera(visible_layers);
}

// Compatibility's clip space is twice as deep as the others'.
float clip_depth(float depth) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return depth * 2.0 - 1.0;
#else
	return depth;
#endif
}

// The position that a pixel shows. `pixel` is its UV and its depth.
vec3 position_at(mat4 unproject, vec3 pixel) {
	vec4 position = unproject * vec4(pixel.xy * 2.0 - 1.0, clip_depth(pixel.z), 1.0);
	return position.xyz / position.w;
}

// Compatibility stores a power curve that meets zero just above black. The others store linear light.
vec3 from_color_buffer(vec3 stored) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return pow((stored + 0.055) / 1.055, vec3(2.4)) * step(1e-4, stored);
#else
	return stored;
#endif
}

// The ALBEDO that an unshaded material shows as this linear light.
vec3 albedo_of(vec3 linear) {
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// This renderer's sRGB decoding is a cubic, which Newton's method undoes.
	vec3 x = pow(max(linear, 1e-6), mix(vec3(0.455), vec3(0.38), step(1.0, linear)));
	x -= (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - linear) / (x * (x * 0.915918 + 1.364342) + 0.012523);
	return x - (x * (x * (x * 0.305306 + 0.682171) + 0.012523) - linear) / (x * (x * 0.915918 + 1.364342) + 0.012523);
#else
	return linear;
#endif
}
