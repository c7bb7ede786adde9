extends "res://tests/support/test_case.gd"
## ScreenFocusTransition's warnings name its own properties, and not the controller's.


func _cover(properties):
	var instant = {duration = 0.0, pause_while_covered = false, block_input = false}
	var transition = add(ScreenFocusTransition.new(), instant.merged(properties), add_screen(Vector2i(48, 48)))
	await transition.cover()
	await frames(2)
	return transition


func test_a_bad_number_or_colour_is_named():
	var bad = {
		softness = -1.0,
		border = NAN,
		pixel_size = INF,
		angle = NAN,
		shape = 99,
		pattern = 99,
		color = Color(NAN, 0, 0),
		border_color = Color(-1, 0, 0),
	}
	for property in bad:
		await _cover({property: bad[property]})
		check_logged(": %s is " % property)


func test_a_texture_that_cant_be_used_is_named():
	var black = ImageTexture.create_from_image(Image.create(8, 8, false, Image.FORMAT_L8))
	await _cover({shape = ScreenFocusTransition.WIPE_MASK, mask = black})
	check_logged(": Mask is not open in its centre")
	await _cover({shape = ScreenFocusTransition.WIPE_GRADIENT, gradient = ImageTexture.new()})
	check_logged(": Gradient has no pixels to read, so Pattern is used")
	var without_mask = await _cover({shape = ScreenFocusTransition.WIPE_MASK})
	check(without_mask.get_setup_warnings()[0].ends_with("Assign Mask."), str(without_mask.get_setup_warnings()))
