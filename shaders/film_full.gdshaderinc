// The film's screen-reading pass. It works on sRGB values.

#include "film.gdshaderinc"
#include "film_lut.gdshaderinc"

#ifdef HALATION
#include "screen_levels.gdshaderinc"
uniform vec3 halation_color;
uniform float halation_sigma;
// A mipmap, and two offsets in pixels, that together blur by `halation_sigma`.
uniform float halation_level;
uniform vec4 halation_arms;
varying flat float blended_level;
#elif defined(WHOLE_PIXELS)
uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
#else
uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
#endif

// How much grain shows in the shadows, the midtones and the highlights.
uniform vec3 grain_response;
uniform vec2 weave_offset;
uniform float weave_scale;
// How far the picture is softened, in pixels of the render target.
uniform float softness;
// Green's shift, as a share of the way to the centre. Red's is twice that.
uniform float fringe;
// Turns picture heights into pixels of the render target.
uniform mat2 picture_to_pixels;
// How far a splice or a slip has moved the film up, and the distance from one frame to the next.
uniform float roll;
uniform float frame_pitch;
// The corners of the only part of the screen that may be read, as UV. Zero for all of it.
uniform vec4 read_limits;
// Whether the canvas holds colours above 1.
uniform bool hdr_canvas;
uniform float lut_strength;
uniform bool toned;
uniform float tone_contrast;
uniform mat3 tone_matrix;
uniform vec3 tone_lift;
uniform vec3 tone_bend;
uniform bool tone_curved;
uniform float tone_push;
uniform float dye_density;
uniform vec3 tone_crossover;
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
#ifdef HALATION
	blended_level = dot(blur_levels(halation_sigma), vec2(1.0));
#endif
}

// The way from a point to the one that it shows, when the film has rolled or moves by whole pixels.
vec2 displacement(vec2 at) {
	vec2 corner = picture_size / picture_size.y / 2.0;
	vec2 rolled = at + vec2(0.0, roll);
	if (rolled.y > frame_pitch / 2.0) {
		rolled.y -= frame_pitch;
	}
	vec2 source = rolled * weave_scale + weave_offset;
	// Pixel art is not enlarged, so its edge stays where the weave would show what is beyond.
	return mix(source, rolled, greaterThan(abs(source), corner)) - at;
}

// The same in pixels of the render target, for one that lies at `exact` in the game's pixel whose middle is `at`.
vec2 whole_pixel_displacement(vec2 exact, vec2 at) {
	vec2 wanted = displacement(at);
	vec2 pixels = round(picture_to_pixels * wanted);
	// At a fractional scale the game's pixels differ in size, and the read could land in a neighbour of the right one.
	vec2 from_middle = exact + inverse(picture_to_pixels) * pixels - at - wanted;
	vec2 back = -sign(from_middle) * step(art_pixel / 2.0, abs(from_middle)) * step(1e-6, abs(wanted));
	return pixels + round(picture_to_pixels * back / length(picture_to_pixels[1]));
}

// Two or three reads spread a pixel as evenly as four, while they overlap enough.
vec3 softened(vec2 uv, vec2 pixel_size) {
	vec2 reach = 0.894 * softness * pixel_size;
	if (softness <= 0.5) {
		return (textureLod(screen, uv + 0.707 * reach, 0.0).rgb + textureLod(screen, uv - 0.707 * reach, 0.0).rgb) / 2.0;
	}
	if (softness <= 1.25) {
		return (textureLod(screen, uv + vec2(0.966, 0.259) * reach, 0.0).rgb
			+ textureLod(screen, uv + vec2(-0.707, 0.707) * reach, 0.0).rgb
			+ textureLod(screen, uv + vec2(-0.259, -0.966) * reach, 0.0).rgb) / 3.0;
	}
	vec4 arms = vec4(0.94, 0.34, -0.34, 0.94) * reach.xyxy;
	return (textureLod(screen, uv + arms.xy, 0.0).rgb + textureLod(screen, uv - arms.xy, 0.0).rgb
		+ textureLod(screen, uv + arms.zw, 0.0).rgb + textureLod(screen, uv - arms.zw, 0.0).rgb) / 4.0;
}

#ifdef HALATION
vec3 surroundings(vec2 uv, vec2 pixel_size) {
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	return textureLod(screen, uv, blended_level).rgb;
#else
	vec4 arms = halation_arms * pixel_size.xyxy;
	vec4 sum = textureLod(screen, uv + arms.xy, halation_level) + textureLod(screen, uv - arms.xy, halation_level);
	if (halation_arms.w != 0.0) {
		sum += textureLod(screen, uv + arms.zw, halation_level) + textureLod(screen, uv - arms.zw, halation_level);
		sum /= 2.0;
	}
	return sum.rgb / 2.0;
#endif
}
#endif

// What developing and the dyes do that a matrix can't.
vec3 developed(vec3 color) {
	color = max(color, 0.0);
	color = mix(color, smoothstep(0.06, 0.88, color), tone_push);
	color *= 1.0 - dye_density * min(max(color.r, max(color.g, color.b)) - min(color.r, min(color.g, color.b)), 1.0);
	return color + tone_crossover * (luma(color) - 0.42) * 4.0 * max(color * (1.0 - color), 0.0);
}

void fragment() {
	vec2 at = point;
	vec2 on_grid = grain_point;
	vec2 uv = SCREEN_UV + weave_pixels * SCREEN_PIXEL_SIZE;
	if (art_pixel > 0.0) {
		at = art_pixel_middle(point);
		on_grid = grain_grid * at;
		uv = SCREEN_UV + whole_pixel_displacement(point, at) * SCREEN_PIXEL_SIZE;
	} else if (roll > 0.0) {
		uv = SCREEN_UV + picture_to_pixels * displacement(at) * SCREEN_PIXEL_SIZE;
	}
	if (read_limits.z > 0.0) {
		uv = clamp(uv, read_limits.xy, read_limits.zw);
	}

	vec3 color;
	if (softness > 0.0) {
		color = softened(uv, SCREEN_PIXEL_SIZE);
	} else {
		color = textureLod(screen, uv, 0.0).rgb;
	}
	if (fringe > 0.0) {
		// Both reads lie inwards, so that neither leaves the picture.
		vec2 inwards = picture_to_pixels * at * -fringe * SCREEN_PIXEL_SIZE;
		color.g = textureLod(screen, uv + inwards, 0.0).g;
		color.r = textureLod(screen, uv + 2.0 * inwards, 0.0).r;
	}
	if (linear_canvas) {
		color = to_srgb(color);
	}
#ifdef HALATION
	vec3 around = surroundings(uv, SCREEN_PIXEL_SIZE);
	if (linear_canvas) {
		around = to_srgb(around);
	}
	// Only light that spills from something brighter shows, so flat areas keep their colour.
	float spill = max(luma(around) - luma(color), 0.0) * smoothstep(-0.1, 0.65, luma(around));
	color += max(1.0 - color, 0.0) * min(halation_color * spill * 2.4, 1.0);
#endif
	// Tables and curves end at white. A brighter colour goes through them dimmed, so that it can still glow afterwards.
	float overbright = hdr_canvas ? max(max(color.r, color.g), max(color.b, 1.0)) : 1.0;
	color /= overbright;
	if (lut_strength > 0.0) {
		color = mix(color, through_lut(color), lut_strength);
	}
	if (toned) {
		color = tone_matrix * mix(color, smoothstep(0.0, 1.0, color), tone_contrast * 0.6);
		if (tone_curved) {
			color = developed(color);
		}
		color += tone_lift;
		color += tone_bend * 4.0 * max(color * (1.0 - color), 0.0);
	}
	color *= overbright;
	if (vignette_strength > 0.0) {
		color *= vignette(at);
	}
	if (leak_color.r > 0.0) {
		vec2 away = (at - leak_center) / leak_radius;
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
		vec3 noise = clumped_grain(at, on_grid);
		// The same deviation with rarer, stronger peaks, which read as grains rather than as worms.
		noise *= 0.55 + 0.305 * abs(noise);
		color += noise * min(vec3(grain_strength * response), room);
	}
	if (gate_strength > 0.0) {
		color *= gate(at);
	}
	if (linear_canvas) {
		color = to_linear(color);
	}
	COLOR = vec4(color, 1.0);
}
