shader_type canvas_item;

#include "included.gdshaderinc"
