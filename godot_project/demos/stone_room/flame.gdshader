shader_type spatial;
render_mode unshaded, blend_add, depth_draw_never;

uniform sampler2D noise : repeat_enable, filter_linear;

void vertex() {
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(INV_VIEW_MATRIX[0], vec4(0.0, 1.0, 0.0, 0.0), INV_VIEW_MATRIX[2], MODEL_MATRIX[3]);
}

void fragment() {
	float height = (0.74 - UV.y) * 1.7;
	float swirl = texture(noise, UV * vec2(0.8, 0.35) + vec2(NODE_POSITION_WORLD.x, TIME * 0.35)).r - 0.5;
	float across = (UV.x - 0.5 + swirl * height * 0.2) * 5.0;
	float heat = (1.0 - across * across * (1.0 + height * 4.0) - height * (1.25 - swirl * 1.3)) * smoothstep(-0.03, 0.05, height);
	vec3 fire = vec3(1.6, 0.32, 0.03) * smoothstep(0.0, 0.35, heat) + vec3(1.4, 1.3, 0.4) * smoothstep(0.3, 0.95, heat);
	float halo = max(1.0 - length(UV - vec2(0.5, 0.56)) * 2.3, 0.0);
	ALBEDO = fire + vec3(0.4, 0.14, 0.03) * halo * halo;
}
