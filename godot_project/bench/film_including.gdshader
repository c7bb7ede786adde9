// It has an include, and never reads the screen.
shader_type canvas_item;

#include "film_included.gdshaderinc"
