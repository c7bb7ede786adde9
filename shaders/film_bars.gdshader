// The black beside a picture that `gate_aspect` crops. Multiplying keeps a transparent viewport's alpha.
shader_type canvas_item;
render_mode unshaded, blend_mul;

void fragment() {
	COLOR = vec4(0.0, 0.0, 0.0, 1.0);
}
