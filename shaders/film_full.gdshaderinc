// The film's screen-reading pass. It works on sRGB values.

#include "film.gdshaderinc"
#include "film_lut.gdshaderinc"

// The node blurs a small picture for halation, and keeps it in the back buffer's alpha or in its first mipmap. A
// `shader_override` has none, and reads the mipmaps of the whole screen.
#if defined(GLOW_IN_ALPHA) || defined(GLOW_IN_MIPMAP)
#define SMALL_GLOW
#endif

#ifdef HALATION
uniform vec3 halation_color;
#endif

#ifdef SMALL_GLOW
// The point that the small picture is shrunk towards, in the picture's units, and how many times smaller it is.
uniform vec2 glow_center;
uniform float glow_shrink;
uniform float glow_share;
uniform vec2 glow_buffer_size;
// A factor and an offset, from the screen's UV to the small picture's.
varying flat vec4 to_glow;
#endif

#ifdef GLOW_IN_MIPMAP
uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap, repeat_disable;
#elif defined(GLOW_IN_ALPHA)
uniform sampler2D screen : hint_screen_texture, filter_linear, repeat_disable;
#elif defined(HALATION)
#include "screen_levels.gdshaderinc"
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
// Whether the screen's copy is softened already. It is then at half its size, and moved by this much UV.
uniform bool has_soft_copy;
uniform vec2 soft_copy_offset;
// Green's shift, as a share of the way to the centre. Red's is twice that.
uniform float fringe;
// Turns picture heights into pixels of the render target.
uniform mat2 picture_to_pixels;
// How far a splice or a slip has moved the film up, and the distance from one frame to the next.
uniform float roll;
uniform float frame_pitch;
// The corners of the only part of the picture that may be read, in its own units.
uniform vec4 readable_part;
// The same for a live patch of a held frame, as UV. It is zero otherwise.
uniform vec4 read_limits;
// The size of the render target, in pixels.
uniform vec2 target_size;
// On a transparent viewport, the screen's colours are premultiplied by an alpha that has to stay.
uniform bool keeps_alpha;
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
// The corners that reads are kept between, as UV.
varying flat vec4 limits;

void vertex() {
	point = picture_point(VERTEX);
	grain_point = grain_grid * point;
	vec2 weave = (point * (weave_scale - 1.0) + weave_offset) * picture_size.y;
	mat4 to_pixels = CANVAS_MATRIX * MODEL_MATRIX;
	weave_pixels = (to_pixels * vec4(weave, 0.0, 0.0)).xy;

	vec2 middle = (to_pixels * vec4((readable_part.xy + readable_part.zw) / 2.0, 0.0, 1.0)).xy;
	vec2 half_size = (readable_part.zw - readable_part.xy) / 2.0;
	vec2 extent = abs(to_pixels[0].xy) * half_size.x + abs(to_pixels[1].xy) * half_size.y;
	vec2 inset = min(vec2(0.5 + 0.894 * softness), extent);
	limits = vec4(round(middle - extent) + inset, round(middle + extent) - inset) / target_size.xyxy;
	if (read_limits.z > 0.0) {
		limits = read_limits;
	}
#ifdef SMALL_GLOW
	vec2 center = (to_pixels * vec4(glow_center, 0.0, 1.0)).xy;
	to_glow = vec4(target_size, center * (glow_shrink - 1.0)) / (glow_shrink * glow_buffer_size.xyxy);
#elif defined(HALATION)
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
vec4 softened(vec2 wanted, vec2 pixel_size) {
	vec2 uv = clamp(wanted, limits.xy, limits.zw);
	if (softness <= 0.0) {
		return textureLod(screen, uv, 0.0);
	}
	if (has_soft_copy) {
		return textureLod(screen, uv * 0.5 + soft_copy_offset, 0.0);
	}
	vec2 reach = 0.894 * softness * pixel_size;
	if (softness <= 0.5) {
		return (textureLod(screen, uv + 0.707 * reach, 0.0) + textureLod(screen, uv - 0.707 * reach, 0.0)) / 2.0;
	}
	if (softness <= 1.25) {
		return (textureLod(screen, uv + vec2(0.966, 0.259) * reach, 0.0)
			+ textureLod(screen, uv + vec2(-0.707, 0.707) * reach, 0.0)
			+ textureLod(screen, uv + vec2(-0.259, -0.966) * reach, 0.0)) / 3.0;
	}
	vec4 arms = vec4(0.94, 0.34, -0.34, 0.94) * reach.xyxy;
	return (textureLod(screen, uv + arms.xy, 0.0) + textureLod(screen, uv - arms.xy, 0.0)
		+ textureLod(screen, uv + arms.zw, 0.0) + textureLod(screen, uv - arms.zw, 0.0)) / 4.0;
}

#ifdef HALATION
// How bright it is around a point whose own brightness is `own`.
float surroundings(vec2 uv, vec2 pixel_size, float own) {
#ifdef GLOW_IN_ALPHA
	return mix(own, textureLod(screen, uv * to_glow.xy + to_glow.zw, 0.0).a, glow_share);
#elif defined(GLOW_IN_MIPMAP)
	return mix(own, textureLod(screen, uv * to_glow.xy + to_glow.zw, 1.0).r, glow_share);
#else
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	vec3 around = textureLod(screen, uv, blended_level).rgb;
#else
	vec4 arms = halation_arms * pixel_size.xyxy;
	vec4 sum = textureLod(screen, uv + arms.xy, halation_level) + textureLod(screen, uv - arms.xy, halation_level);
	if (halation_arms.w != 0.0) {
		sum += textureLod(screen, uv + arms.zw, halation_level) + textureLod(screen, uv - arms.zw, halation_level);
		sum /= 2.0;
	}
	vec3 around = sum.rgb / 2.0;
#endif
	return luma(linear_canvas ? to_srgb(around) : around);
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

#ifdef WHOLE_PIXELS
	// A picture that doesn't move at all needs no limits.
	vec4 seen = art_pixel > 0.0 ? softened(uv, SCREEN_PIXEL_SIZE) : textureLod(screen, SCREEN_UV, 0.0);
#else
	vec4 seen = softened(uv, SCREEN_PIXEL_SIZE);
#endif
	if (fringe > 0.0) {
		vec2 inwards = picture_to_pixels * at * -fringe * SCREEN_PIXEL_SIZE;
		seen.g = softened(uv + inwards, SCREEN_PIXEL_SIZE).g;
		seen.r = softened(uv + 2.0 * inwards, SCREEN_PIXEL_SIZE).r;
	}
	float coverage = keeps_alpha ? coverage_of(seen) : 1.0;
	vec3 color = seen.rgb / coverage;
	if (linear_canvas) {
		color = to_srgb(color);
	}
#ifdef HALATION
	float around = surroundings(clamp(uv, limits.xy, limits.zw), SCREEN_PIXEL_SIZE, luma(color));
	// Only light that spills from something brighter shows, so flat areas keep their colour.
	float spill = max(around - luma(color), 0.0) * smoothstep(-0.1, 0.65, around);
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
	COLOR = vec4(color * coverage, keeps_alpha ? seen.a : 1.0);
}
