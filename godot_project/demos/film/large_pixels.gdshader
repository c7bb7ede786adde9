// Makes the scenery stand in for a pixel-art game.
shader_type canvas_item;
render_mode unshaded;

uniform sampler2D screen : hint_screen_texture, filter_nearest;

varying vec2 place;

void vertex() {
	place = VERTEX / 5.0;
}

void fragment() {
	vec2 to_middle = (0.5 - fract(place)) / vec2(dFdx(place.x), dFdy(place.y));
	COLOR = vec4(textureLod(screen, SCREEN_UV + to_middle * SCREEN_PIXEL_SIZE, 0.0).rgb, 1.0);
}
