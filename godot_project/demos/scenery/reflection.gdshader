// Ripples an upside-down sprite, more strongly away from the waterline.
shader_type canvas_item;

varying vec4 tint;
varying vec2 place;

void vertex() {
	tint = COLOR;
	place = VERTEX;
}

void fragment() {
	float wave = sin(place.y * 0.55 - TIME * 1.6 + sin(place.x * 0.011 + place.y * 0.13) * 2.0);
	COLOR = texture(TEXTURE, UV + vec2(wave * (0.0004 + place.y * 0.000012), 0.0)) * tint;
	COLOR.a *= UV.y * 0.6 + 0.4;
}
