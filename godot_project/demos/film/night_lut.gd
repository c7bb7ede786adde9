extends RefCounted
## A day-for-night lookup table, as the strip that a grading program would export.

const SIDE: int = 16


static func make() -> Texture2D:
	var strip: Image = Image.create_empty(SIDE * SIDE, SIDE, false, Image.FORMAT_RGB8)
	for x: int in SIDE * SIDE:
		for y: int in SIDE:
			var day: Color = Color(x % SIDE, y, floorf(float(x) / SIDE)) / (SIDE - 1)
			var moonlight: Color = Color(0.5, 0.72, 1.0) * pow(day.get_luminance(), 1.3)
			strip.set_pixel(x, y, moonlight.lerp(day, 0.15))
	return ImageTexture.create_from_image(strip)
