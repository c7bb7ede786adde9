// The picture's light in the engine's volumetric fog, which would take a spot light for a plain cone.
shader_type fog;

#include "projector_light.gdshaderinc"
#include "projector_air.gdshaderinc"

uniform mat4 world_to_light;
// The camera's place in the light's space.
uniform vec3 eye;
// The fog's albedo times its density, and the light's and the camera's factors.
uniform vec3 scattering;
uniform float anisotropy;

// The engine drops a density of 0.001 or less, and multiplies the emission by it.
const float LEAST_DENSITY = 0.0011;
// It then rounds the emission down to these steps.
const vec3 STEPS = vec3(511.0, 511.0, 255.0);

void fog() {
	vec3 position = (world_to_light * vec4(WORLD_POSITION, 1.0)).xyz;
	vec3 light = vec3(0.0);
	if (all(lessThan(abs(position.xy), (extent + margin) * -position.z))) {
		float reach = length(position);
		float facing = dot(-position / reach, normalize(position - eye));
		// Henyey and Greenstein's phase function, times the pi that the engine gives every light.
		float phase = 0.25 * (1.0 - anisotropy * anisotropy) / pow(1.0 + anisotropy * (anisotropy - 2.0 * facing), 1.5);
		light = picture_in_air(position) * light_color * scattering;
		light *= range_window(reach) * attenuation(reach) * phase * distance_fade(length(eye));
	}
	float noise = fract(sin(dot(position, vec3(127.1, 311.7, 74.7))) * 43758.5) * 0.99;
	DENSITY = luma(light) > 1e-6 ? LEAST_DENSITY : 0.0;
	ALBEDO = vec3(0.0);
	EMISSION = (light + noise / STEPS) / LEAST_DENSITY;
}
