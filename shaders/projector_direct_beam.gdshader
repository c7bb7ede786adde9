// The direct light and its shafts in one. Compatibility blends after tonemapping, so only their sum adds up right.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_front, depth_test_disabled, depth_draw_never;

#define SHAFTS
#include "projector_direct.gdshaderinc"
