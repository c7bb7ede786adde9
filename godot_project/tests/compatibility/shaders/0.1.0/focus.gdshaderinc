// What ScreenFocusController gives its own shaders and those in `materials`.

uniform vec2 target;
uniform float intensity;
uniform vec2 targets[8];
uniform vec2 target_sizes[8];
uniform float target_weights[8];
uniform int target_count;
uniform vec2 screen_size;

varying vec2 pixel;

void vertex() {
	pixel = VERTEX;
}
