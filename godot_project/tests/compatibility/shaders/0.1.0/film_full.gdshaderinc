// The film's screen-reading pass. It works on sRGB values.

#include "film.gdshaderinc"

#ifdef HALATION
#include "screen_blur.gdshaderinc"
uniform vec3 halation_color;
uniform float halation_sigma;
#else
uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
#endif

// Shadows, midtones, highlights.
uniform vec3 grain_response;
uniform vec2 weave_offset;
uniform float weave_scale;
// In pixels of the render target.
uniform float softness;
uniform bool toned;
uniform float tone_contrast;
uniform mat3 tone_matrix;
uniform vec3 tone_lift;
uniform vec3 tone_bend;
uniform vec3 leak_color;
uniform vec2 leak_center;
uniform vec2 leak_radius;

varying vec2 point;
varying vec2 grain_point;
varying vec2 weave_pixels;

void vertex() {
	point = picture_point(VERTEX);
	grain_point = grain_grid * point;
	vec2 weave = (point * (weave_scale - 1.0) + weave_offset) * picture_size.y;
	weave_pixels = (CANVAS_MATRIX * MODEL_MATRIX * vec4(weave, 0.0, 0.0)).xy;
}

void fragment() {
	vec2 uv = SCREEN_UV + weave_pixels * SCREEN_PIXEL_SIZE;
	vec3 color = textureLod(screen, uv, 0.0).rgb;
	if (softness > 0.0) {
		vec4 arms = vec4(0.92, 0.38, -0.38, 0.92) * softness * SCREEN_PIXEL_SIZE.xyxy;
		color += textureLod(screen, uv + arms.xy, 0.0).rgb + textureLod(screen, uv - arms.xy, 0.0).rgb;
		color += textureLod(screen, uv + arms.zw, 0.0).rgb + textureLod(screen, uv - arms.zw, 0.0).rgb;
		color /= 5.0;
	}
	if (linear_canvas) {
		color = to_srgb(color);
	}
#ifdef HALATION
	vec3 around = blurred_screen(uv, SCREEN_PIXEL_SIZE, halation_sigma).rgb;
	if (linear_canvas) {
		around = to_srgb(around);
	}
	// Only light that spills from something brighter shows, so flat areas keep their colour.
	float spill = max(luma(around) - luma(color), 0.0) * smoothstep(-0.1, 0.65, luma(around));
	color += max(1.0 - color, 0.0) * min(halation_color * spill * 2.4, 1.0);
#endif
	if (toned) {
		color = tone_matrix * mix(color, smoothstep(0.0, 1.0, color), tone_contrast * 0.6) + tone_lift;
		color += tone_bend * 4.0 * max(color * (1.0 - color), 0.0);
	}
	if (vignette_strength > 0.0) {
		color *= vignette(point);
	}
	if (leak_color.r > 0.0) {
		vec2 away = (point - leak_center) / leak_radius;
		float glow = exp(-2.0 * dot(away, away));
		// Red goes deepest into the film, so the fringe is red and the core yellow.
		vec3 light = leak_color * glow * vec3(3.2, 2.8 * glow, 2.0 * glow * glow);
		color += max(1.0 - color, 0.0) * (1.0 - exp(-light));
	}
	color *= gain;
	if (grain_strength > 0.0) {
		float level = clamp(luma(color) * 2.5 - 1.25, -1.0, 1.0);
		float response = mix(grain_response.y, level < 0.0 ? grain_response.x : grain_response.z, level * level);
		// Grain that clipped at black or white would shift the mean.
		vec3 room = max(min(color, 1.0 - color), 0.0) * 0.42;
		vec3 noise = grain(grain_point);
		// The same deviation with rarer, stronger peaks, which read as grains rather than as worms.
		noise *= 0.55 + 0.305 * abs(noise);
		color += noise * min(vec3(grain_strength * response), room);
	}
	if (gate_strength > 0.0) {
		color *= gate(point);
	}
	if (linear_canvas) {
		color = to_linear(color);
	}
	COLOR = vec4(color, 1.0);
}
