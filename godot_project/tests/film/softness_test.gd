extends "stage.gd"
## A film so tall and soft that it reads a half-size copy. A `shader_override` never does, and stands for the truth.

const PANEL = Rect2(21, 31, 261, 1001)

var _panel


func before():
	super()
	screen.size = Vector2i(301, 1081)
	backdrop.color = Color.WHITE
	_panel = add(ColorRect.new(), {position = PANEL.position, size = PANEL.size, color = Color.BLACK}, screen)
	film.reparent(_panel, false)


func _add_lamps():
	for index in 5:
		var lamp = {position = Vector2(30 + 33 * index, 40 + 201 * index), size = Vector2(41, 70), color = Color.ORANGE}
		_panel.move_child(add(ColorRect.new(), lamp, _panel), 0)


func test_it_looks_as_the_full_size_blur_does():
	_add_lamps()
	for case in [[0.0, false, 1.0], [0.55, false, 1.0], [0.55, true, 1.0], [0.55, false, -1.0]]:
		film.stock = only({softness_strength = 1.0, weave_strength = 0.4, halation_strength = case[0]})
		screen.transparent_bg = case[1]
		_panel.pivot_offset = PANEL.size / 2.0
		_panel.scale.y = case[2]
		var image = await picture_of_frame(5)
		film.shader_override = load("res://addons/limelight/shaders/film_halation.gdshader")
		var inside = PANEL.grow(-36.0)
		var error = image.get_region(inside).compute_image_metrics((await picture()).get_region(inside), false)
		film.shader_override = null
		check_between(error.mean, 0.001, 0.5, "the mean error for %s" % [case])
		# Four taps leave a step in a hard edge, which the copy doesn't.
		check_between(error.max, 0.0, 60.0, "the worst error for %s" % [case])


func test_it_takes_no_light_from_outside_and_keeps_the_alpha():
	film.stock = only({softness_strength = 1.0, weave_strength = 1.0, halation_strength = 1.0, fringe_strength = 1.0})
	for is_transparent in [false, true]:
		screen.transparent_bg = is_transparent
		var clean = await clean_picture()
		check(same(await picture_of_frame(5), clean), "the picture changes with transparent_bg %s" % is_transparent)
	backdrop.hide()
	_panel.color = Color(1.0, 0.0, 0.0, 0.5)
	check_near((await picture()).get_pixel(150, 500).a, 0.5, 0.01, "the alpha")


func test_its_frames_are_held_and_a_later_reader_sees_it():
	_add_lamps()
	film.stock = only({softness_strength = 1.0, halation_strength = 0.5, tone_monochrome = 1.0, frame_rate = 1.0})
	var live = await picture()
	film.hold_frames = true
	await frames(3)
	film.film_time += 1.0
	await frames()
	_panel.color = Color.GRAY
	check(same(await picture(), live), "the frame is not held")
	film.hold_frames = false
	_panel.color = Color.BLACK
	var code = "uniform sampler2D s : hint_screen_texture; void fragment() { COLOR = texture(s, SCREEN_UV); }"
	add(ColorRect.new(), {size = screen.size, material = Make.material("shader_type canvas_item; " + code)}, screen)
	check_between(difference(await picture(), live), 0.0, 0.5, "what a reader changes")
