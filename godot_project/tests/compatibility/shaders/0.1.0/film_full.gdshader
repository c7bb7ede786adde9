// BLEND_FULL without halation, which spares the engine making the screen's mipmaps.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "film_full.gdshaderinc"
