// What the direct light, the beam, the glare and the bounce share. Positions are in the light's own space.

#include "color.gdshaderinc"
#include "projector_viewer.gdshaderinc"
#include "projector_lens_format.gdshaderinc"

// The light's linear colour, multiplied by its energy.
uniform vec3 light_color;
uniform float light_range;
uniform float light_attenuation;
// The camera's distances at which the light starts to fade, and is gone.
uniform vec2 fade_distances;
// Half the frame's size on the lens plane.
uniform vec2 extent;
// How far behind the light a beam's sides meet, which gives it a width at the lens.
uniform float apex_setback;
// How far beyond the frame a beam's haze reaches, on the lens plane.
uniform float margin;

uniform sampler2D lens_view : filter_nearest, repeat_disable;
// From the lens plane to the lens view's pixels: a scale, then an offset.
uniform vec4 lens_to_pixel;
uniform bool occlusion;
uniform bool lens_has_colors;

float range_window(float reach) {
	float share = reach * reach / (light_range * light_range);
	float window = max(1.0 - share * share, 0.0);
	return window * window;
}

float attenuation(float reach) {
	return pow(max(reach, 0.01), -light_attenuation);
}

float distance_fade(float camera_distance) {
	return 1.0 - smoothstep(fade_distances.x, fade_distances.y, camera_distance);
}

// A chequerboard's even squares form a grid turned by 45 degrees.
vec2 lens_grid(vec2 lens_point) {
	vec2 pixel = lens_point * lens_to_pixel.xy + lens_to_pixel.zw;
	return lens_has_colors ? vec2(pixel.x + pixel.y, pixel.x - pixel.y) * 0.5 : pixel;
}

ivec2 lens_pixel(vec2 grid_point) {
	return ivec2(lens_has_colors ? vec2(grid_point.x + grid_point.y, grid_point.x - grid_point.y) : grid_point);
}

float lens_depth(ivec2 pixel) {
	return decode_depth(texelFetch(lens_view, ivec2(pixel.x + int(lens_has_colors), pixel.y), 0).rgb);
}

float lens_depth_towards(vec2 lens_point) {
	return lens_depth(lens_pixel(round(lens_grid(lens_point))));
}
