// Drawn over a lens view that holds colours and depth.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_test_disabled, depth_draw_never, cull_disabled;

#define KEEPS_COLORS
#include "projector_lens.gdshaderinc"
