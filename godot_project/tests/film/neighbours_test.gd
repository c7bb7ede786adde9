extends "stage.gd"
## A film on one part of the screen, and what else is in its canvas.

const READER = """shader_type canvas_item;
uniform sampler2D screen : hint_screen_texture;
void fragment() { COLOR = vec4(texture(screen, SCREEN_UV).rgb, 1.0); }"""
const SPREADING = {halation_strength = 1.0, softness_strength = 1.0, fringe_strength = 1.0}


func _reader():
	var material = ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = READER
	return add(ColorRect.new(), {size = Vector2(40, 40), material = material}, screen)


func test_takes_no_light_from_outside_its_rectangle():
	screen.size = Vector2i(160, 600)
	var panel = add(ColorRect.new(), {position = Vector2(31, 21), size = Vector2(97, 551), color = Color.BLACK}, screen)
	panel.pivot_offset = panel.size / 2.0
	film.reparent(panel, false)
	var places = {
		upright = func(): pass,
		transparent = func(): screen.transparent_bg = true,
		turned = func(): panel.rotation = 0.05,
		clipped = func():
			screen.transparent_bg = false
			panel.rotation = 0.0
			panel.clip_contents = true
			film.set_offsets_preset(Control.PRESET_FULL_RECT, Control.PRESET_MODE_MINSIZE, -40),
	}
	backdrop.color = Color.WHITE
	for place in places:
		places[place].call()
		var clean = await clean_picture()
		for weave in [0.0, 1.0]:
			film.stock = only(SPREADING.merged({weave_strength = weave}))
			check_between(difference(await picture_of_frame(5), clean), 0.0, 0.01, "the light on a film that is " + place)


func test_halation_is_what_the_screens_mipmaps_give_wherever_the_film_is():
	screen.size = Vector2i(201, 541)
	backdrop.color = Color8(30, 30, 30)
	for index in 4:
		add_patch(Rect2(70 + 10 * index, 60 + 110 * index, 4 << index, 50), Color.WHITE)
	film.stock = only({halation_strength = 0.55})
	for case in [[false, 0], [true, 0], [false, 13]]:
		screen.transparent_bg = case[0]
		film.offset_left = case[1]
		film.shader_override = load("res://addons/limelight/shaders/film_halation.gdshader")
		var from_mipmaps = await picture()
		film.shader_override = null
		var image = await picture()
		check_between(image.compute_image_metrics(from_mipmaps, false).mean, 0.0, 0.5, "the mean error for %s" % [case])
		# They differ a little with where the lamp lies on the glow's coarse pixels.
		var sides = [Vector2i(97, 415), Vector2i(134, 415), Vector2i(116, 387), Vector2i(116, 442)].map(image.get_pixelv)
		for side in sides:
			check(side.r8 > 50 and absi(side.r8 - sides[0].r8) <= 10, "the glow around a lamp is %s for %s" % [sides, case])


func test_halation_stays_in_place_under_stretch_msaa_and_hdr():
	screen.size = Vector2i(200, 540)
	screen.size_2d_override = Vector2i(80, 216)
	screen.size_2d_override_stretch = true
	if renderer() != "gl_compatibility":
		screen.msaa_2d = Viewport.MSAA_4X
	backdrop.color = Color.BLACK
	add_patch(Rect2(40, 160, 16, 16), Color.WHITE)
	film.offset_top = 30.0
	film.stock = only({halation_strength = 1.0})
	for hdr in [false, true]:
		screen.use_hdr_2d = hdr
		var glowing = bounds(marked(await picture(), 0, 20))
		check_near(glowing.get_center(), Vector2(119.5, 419.5), 1.5, "with hdr_2d %s, the glow's middle" % hdr)
		check_between(glowing.size.x, 46.0, 70.0, "its width")


func test_halation_follows_the_picture_at_once():
	screen.size = Vector2i(96, 540)
	backdrop.color = Color.BLACK
	var lamp = add_patch(Rect2(20, 100, 50, 50), Color.WHITE)
	film.stock = only({halation_strength = 1.0})
	var glow = (await picture()).get_pixel(45, 152)
	lamp.position.y = 400
	var image = await picture()
	check_equal(image.get_pixel(45, 152), Color.BLACK, "where the glow was")
	check(glow.r > 0.1 and absf(image.get_pixel(45, 452).r - glow.r) < 0.08, "the glow has not come along")


func test_two_side_by_side_draw_and_hold_as_each_does_alone():
	screen.size = Vector2i(192, 240)
	add_scenery()
	add_patch(Rect2(86, 100, 20, 40), Color.WHITE)
	var films = [film, add(FilmGrainRect.new(), {playing = false, anchor_left = 0.5}, screen)]
	film.anchor_right = 0.5
	add(ColorRect.new(), {size = Vector2(9, 9)}, screen)
	var halves = [Rect2i(0, 0, 96, 240), Rect2i(96, 0, 96, 240)]
	for index in 2:
		films[index].stock = FilmStock.built_in(["worn_print", "sepia"][index])
		films[index].stock.frame_rate = 1.0
	var both = await picture()
	for index in 2:
		films[1 - index].hide()
		check(same((await picture()).get_region(halves[index]), both.get_region(halves[index])), "%d is disturbed" % index)
		films[1 - index].show()
	for index in 2:
		films[index].hold_frames = true
	await frames(3)
	for moving in 2:
		films[0].film_time += 1.0
		films[1].film_time += 1.0
		var before_moving = await picture()
		backdrop.position.y -= 10.0
		films[moving].film_time += 1.0
		var image = await capture(screen, 2)
		for index in 2:
			var is_held = same(image.get_region(halves[index]), before_moving.get_region(halves[index]))
			check_equal(is_held, index != moving, "whether %d is held while %d moves on" % [index, moving])


func test_a_later_reader_sees_the_film_in_a_canvas_of_any_size():
	backdrop.color = Color.GREEN
	for crowd in [0, 300]:
		for index in crowd:
			add(Node2D.new(), {}, backdrop)
		for halation in [0.0, 0.5]:
			film.stock = only({tone_monochrome = 1.0, halation_strength = halation})
			await frames(6)
			var readers = [_reader()]
			check((await picture()).get_pixel(20, 20).s < 0.02, "a new reader erases the film among %d nodes" % crowd)
			readers.append(_reader())
			screen.move_child(readers[1], 1)
			check((await picture()).get_pixel(20, 20).s < 0.02, "two readers erase the film among %d nodes" % crowd)
			readers.map(func(reader): reader.free())


func test_a_reader_that_no_search_can_find_sees_the_film():
	backdrop.color = Color.GREEN
	for index in 100:
		add(Node2D.new(), {}, backdrop)
	film.stock = only({tone_monochrome = 1.0})
	var reader = _reader()
	var material = reader.material
	reader.material = null
	RenderingServer.canvas_item_set_material(reader.get_canvas_item(), material.get_rid())
	check_near((await capture(screen, 5)).get_pixel(20, 20), Color(0.715, 0.715, 0.715), 0.01, "what it shows")


func test_halation_does_not_keep_an_unseen_viewport_drawing():
	film.stock = only({halation_strength = 1.0})
	await frames(2)
	screen.render_target_update_mode = SubViewport.UPDATE_WHEN_VISIBLE
	await frames(3)
	backdrop.color = Color.RED
	check_near((await capture(screen, 2)).get_pixel(96, 54), GREY, 0.01, "the picture that nobody looks at")
