// A patchwork of fields, with moor, rock and snow above it.
shader_type spatial;
render_mode specular_disabled;

uniform sampler2D noise : filter_linear_mipmap, repeat_enable;
uniform sampler2D crops : source_color, filter_nearest;
uniform vec3 hedge : source_color = vec3(0.22, 0.36, 0.2);
uniform vec3 meadow : source_color = vec3(0.47, 0.6, 0.27);
uniform vec3 moor : source_color = vec3(0.55, 0.55, 0.33);
uniform vec3 rock : source_color = vec3(0.56, 0.53, 0.52);
uniform vec3 snow : source_color = vec3(0.9, 0.91, 0.95);
uniform vec3 sand : source_color = vec3(0.76, 0.72, 0.55);

varying vec3 place;
varying float flatness;

void vertex() {
	place = VERTEX;
	flatness = NORMAL.y;
}

void fragment() {
	float broad = texture(noise, place.xz / 310.0).r;
	float fine = texture(noise, place.xz / 61.0).r;
	vec2 field = vec2(place.x + place.z * 0.45 + sin(place.z * 0.02) * 14.0, place.z - place.x * 0.3) / 38.0;
	float crop = fract(dot(floor(field), vec2(0.381, 0.594)) + floor(field.x) * floor(field.y) * 0.137);
	vec3 color = textureLod(crops, vec2(crop, 0.5), 0.0).rgb;

	float furrow = (crop < 0.5 ? field.x : field.y) * 18.0;
	color *= 1.0 + sin(furrow * TAU) * 0.05 * (1.0 - smoothstep(0.1, 0.4, fwidth(furrow)));
	vec2 in_hedge = 1.0 - smoothstep(vec2(0.008), 0.012 + fwidth(field), abs(field - round(field)));
	color = mix(color, hedge, max(in_hedge.x, in_hedge.y) * 0.85);

	color = mix(meadow, color, smoothstep(1.8, 2.8, place.y));
	color = mix(sand, color, smoothstep(0.1, 0.7, place.y));
	color = mix(color, mix(meadow, moor, broad), smoothstep(28.0, 36.0, place.y + broad * 8.0));
	color = mix(color, rock, smoothstep(70.0, 100.0, place.y + (broad - 0.5) * 70.0 + (1.0 - flatness) * 90.0));
	color = mix(color, snow, smoothstep(112.0, 118.0, place.y + (broad - 0.5) * 40.0 + flatness * 14.0));
	ALBEDO = color * (0.9 + 0.2 * fine);
}
