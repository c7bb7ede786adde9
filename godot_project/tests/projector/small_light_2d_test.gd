extends "res://tests/support/test_case.gd"
## 2D lights whose texture has more texels than their picture, and film on a 2D light.

var screen


func before():
	screen = add_screen(Vector2i(128, 128))
	add(CanvasModulate.new(), {color = Color.BLACK}, screen)
	add(ColorRect.new(), {size = Vector2(128, 128)}, screen)


func _add_light(image, properties = {}):
	var defaults = {source_texture = ImageTexture.create_from_image(image), position = Vector2(64, 64)}
	return add(ProjectorLight2D.new(), defaults.merged(properties, true), screen)


func test_small_lights_that_miss_a_tile_do_not_use_up_its_lights():
	screen.get_child(1).position = Vector2(32, 32)
	screen.get_child(1).size = Vector2(64, 64)
	_add_light(Make.filled_image(Color.GREEN, Vector2i(16, 16)))
	for index in 32:
		_add_light(Make.filled_image(Color.RED, Vector2i(16, 16)), {position = Vector2(22, 32 + index * 2)})
	var last = _add_light(Make.filled_image(Color.BLUE, Vector2i(16, 16)))
	check_equal((await capture(screen, 4)).get_pixel(64, 64), Color.CYAN, "the tile")
	last.energy = 0.0
	check_equal((await capture(screen)).get_pixel(64, 64), Color.GREEN, "the tile with one light off")


func test_pixel_art_stays_sharp_in_a_nearest_game():
	screen.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	var checks = Make.filled_image(Color.BLACK, Vector2i(8, 8))
	for index in 64:
		checks.set_pixel(index % 8, index >> 3, Color.WHITE if (index + (index >> 3)) % 2 else Color.BLACK)
	var light = _add_light(checks, {texture_scale = 16.0})
	var image = await capture(screen, 4)
	var row = range(128).map(func(x): return image.get_pixel(x, 40).v)
	check_equal([row.count(0.0), row.count(1.0), light.texture_scale], [64, 64, 16.0], "black, white and the scale")


func test_a_stock_ages_the_picture_and_keeps_its_holes():
	var picture = Make.filled_image(Color.ORANGE, Vector2i(100, 100))
	picture.fill_rect(Rect2i(0, 0, 30, 100), Color.TRANSPARENT)
	screen.get_child(0).color = Color.BLUE
	_add_light(picture, {film_stock = FilmStock.built_in("sepia"), blend_mode = Light2D.BLEND_MODE_MIX})
	var image = await capture(screen, 4)
	check_between(image.get_pixel(70, 64).s, 0.05, 0.6, "the saturation of orange in sepia")
	check_near(image.get_pixel(24, 64), Color.BLUE, 0.25, "the hole")
