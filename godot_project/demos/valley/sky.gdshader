// A summer sky, with as many clouds as the sun's picture has.
shader_type sky;

uniform sampler2D noise : filter_linear_mipmap, repeat_enable;
uniform vec3 zenith : source_color = vec3(0.24, 0.47, 0.82);
uniform vec3 horizon : source_color = vec3(0.74, 0.83, 0.92);
uniform vec3 cloud_top : source_color = vec3(1.0, 0.98, 0.94);
uniform vec3 cloud_base : source_color = vec3(0.66, 0.72, 0.83);
uniform float cover = 0.45;
uniform float drift;

float density(vec2 at) {
	return textureLod(noise, at, 0.0).r * 0.78 + textureLod(noise, at * 3.7 + drift, 0.0).r * 0.22;
}

void sky() {
	float up = max(EYEDIR.y, 0.0);
	vec2 at = EYEDIR.xz / (up + 0.16) * 0.13 - vec2(drift, 0.0);
	float edge = mix(0.74, 0.3, cover);
	float cloud = smoothstep(edge, edge + 0.09, density(at)) * smoothstep(0.0, 0.07, up);
	// A cloud is grey where more of it lies between there and the sun.
	float shade = smoothstep(edge, edge + 0.25, density(at + vec2(-0.008, 0.016)));
	COLOR = mix(mix(horizon, zenith, smoothstep(-0.02, 0.36, up)), mix(cloud_top, cloud_base, shade), cloud);
}
