// What the beam's shafts and motes share. Include projector_light.gdshaderinc first.

#include "projector_air.gdshaderinc"

uniform float density;
uniform float dust;
// Runs from 0 to TAU and starts again, so every motion turns a whole number of times in it.
uniform float drift;
// The distances from the lens at which the beam starts to fade, and is gone.
uniform vec2 beam_end;
// The distance from the camera within which it thins out.
uniform float near_fade;

// What distance leaves of the light. `position` is measured from where the beam's sides meet.
float beam_falloff(vec3 position) {
	float reach = length(position) + 0.1;
	return range_window(reach) * attenuation(reach) * (1.0 - smoothstep(beam_end.x, beam_end.y, -position.z - apex_setback));
}
