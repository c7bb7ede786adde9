// What the beam's shafts and motes share. Include projector_light.gdshaderinc first.

// The picture that colours the air. It spans `extent`.
uniform sampler2D air_picture : source_color, filter_linear, repeat_disable;
uniform float density;
uniform float dust;
// Runs from 0 to TAU and starts again, so every motion turns a whole number of times in it.
uniform float drift;
// The distances from the lens at which the beam starts to fade, and is gone.
uniform vec2 beam_end;
// The distance from the camera within which it thins out.
uniform float near_fade;

// `position` is measured from where the beam's sides meet.
vec3 light_in_air(vec3 position) {
	vec2 lens_point = clamp(position.xy / -position.z, -extent, extent);
	float depth = -position.z - apex_setback;
	if (occlusion && lens_depth_towards(lens_point) < depth) {
		return vec3(0.0);
	}
	float reach = length(position) + 0.1;
	vec3 color = source_light(textureLod(air_picture, lens_point / vec2(extent.x, -extent.y) * 0.5 + 0.5, 0.0).rgb);
	return color * (range_window(reach) * attenuation(reach) * (1.0 - smoothstep(beam_end.x, beam_end.y, depth)));
}
