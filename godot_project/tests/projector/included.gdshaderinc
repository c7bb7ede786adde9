uniform sampler2D seen : hint_screen_texture, source_color;

void vertex() {
	POSITION = vec4(VERTEX.xy, 1.0, 1.0);
}

void fragment() {
	ALBEDO = min(texture(seen, SCREEN_UV).rgb, 1.0);
}
