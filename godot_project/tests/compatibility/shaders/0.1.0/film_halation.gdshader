// BLEND_FULL with halation.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#define HALATION
#include "film_full.gdshaderinc"
