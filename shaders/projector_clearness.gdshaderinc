// How much of a light gets through the view's fog.

// The exponential fog's density, and the volumetric fog's density and length.
uniform vec3 fog_density;
// The depth fog's begin, end, curve and density.
uniform vec4 fog_depth;
// The height fog's height and density.
uniform vec2 fog_height;

float fog_clearness(float reach, float height) {
#ifdef NO_FOG
	return 1.0;
#else
	float clearness = exp(-reach * fog_density.x - min(reach, fog_density.z) * fog_density.y);
	if (fog_depth.w > 0.0) {
		clearness *= 1.0 - min(pow(smoothstep(fog_depth.x, fog_depth.y, reach), fog_depth.z) * fog_depth.w, 1.0);
	}
	return min(clearness, exp(min((height - fog_height.x) * fog_height.y, 0.0)));
#endif
}
