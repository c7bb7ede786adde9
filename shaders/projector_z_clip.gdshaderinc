// A material with Z Clip Scale, as a held weapon has, squeezes its depths towards the camera.

// The depth beyond which a pixel is such a material's, and one over its scale.
uniform vec2 z_clip = vec2(2.0, 1.0);

float true_depth(float stored) {
	return stored > z_clip.x ? 1.0 - (1.0 - stored) * z_clip.y : stored;
}
