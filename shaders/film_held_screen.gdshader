// Shows the film frame that the back buffer still holds.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform bool keeps_alpha;

void fragment() {
	vec4 held = textureLod(screen, SCREEN_UV, 0.0);
	COLOR = vec4(held.rgb, keeps_alpha ? held.a : 1.0);
}
