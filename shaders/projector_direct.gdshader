// The direct back end: lights whatever the depth buffer holds inside the frame's pyramid.
shader_type spatial;
render_mode unshaded, blend_premul_alpha, fog_disabled, cull_front, depth_test_disabled, depth_draw_never;

#include "projector_direct.gdshaderinc"
