// Writes colours as they are, even transparent ones.
shader_type canvas_item;
render_mode unshaded, blend_disabled;
