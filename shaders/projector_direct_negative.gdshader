// The direct back end for a negative light, which has to know what there is to take away.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_front, depth_test_disabled, depth_draw_never;

#define NEGATIVE
#include "projector_direct.gdshaderinc"
