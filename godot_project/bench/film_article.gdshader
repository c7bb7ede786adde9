// A baseline with the film article's per-pixel work: it rolls every event in every pixel, with
// eight sine hashes, and reads three textures.
shader_type canvas_item;
render_mode blend_mul;

uniform sampler2D damage : repeat_enable;
// Flicker, scratches, blotches.
uniform vec3 rates = vec3(10.0, 0.1, 5.0);
uniform vec3 chances = vec3(1.0, 0.2, 0.2);
uniform float grain_strength = 0.1;

float roll(float number) {
	return fract(sin(number * 17.31 + 4.7) * 31337.77);
}

void fragment() {
	vec3 slots = floor(TIME * rates);
	vec4 film = texture(TEXTURE, UV) * (0.5 + 0.5 * roll(slots.x));
	film.rgb += roll(dot(UV * SCREEN_PIXEL_SIZE, vec2(19.1, 61.7)) * TIME) * grain_strength;

	float scratch_roll = roll(slots.y);
	float scratch = texture(damage, UV + vec2(scratch_roll, 0.0)).r;
	film.rgb *= mix(1.0, scratch, step(scratch_roll, chances.y));

	vec2 place = (UV - 0.5) * roll(slots.z + 0.1) + vec2(roll(slots.z + 0.2), roll(slots.z + 0.3));
	vec2 blotches = texture(damage, fract(place)).gb;
	float blotch = roll(slots.z + 0.4) < 0.5 ? blotches.x : blotches.y;
	film.rgb *= mix(1.0, blotch, step(roll(slots.z), chances.z));
	COLOR = film;
}
