extends "res://tests/projector/stage.gd"
## `frame_aspect` and `film_stock`, and the room in the atlas.

const Scripted = preload("res://tests/film/scripted.gd")


func test_a_fixed_frame_holds_a_portrait_picture_or_is_filled_by_it():
	for backend in back_ends():
		light.backend = backend
		light.frame_aspect = 0.0
		card.size = CARD_SIZE
		var frame = Rect2(lit_rect(await picture()))
		card.size = Vector2i(32, 64)
		light.frame_aspect = 2.0
		light.frame_fit = ProjectorSpotLight.FIT_INSIDE
		var fitted = Rect2(lit_rect(await picture()))
		check_near(fitted.size, Vector2(frame.size.y / 2.0, frame.size.y), 3.0, "the size of a fitted picture")
		check_near(fitted.get_center(), frame.get_center(), 1.0, "its middle")
		light.frame_fit = ProjectorSpotLight.FIT_FILL
		var cropped = add_patch(Rect2(0, 0, 1, 0.3), Color.RED)
		var image = await picture()
		check_near(Vector2(lit_rect(image).size), frame.size, 2.0, "the size of a picture that fills")
		check_hue(color_at(image, Vector2(0.5, 0.1)), Color.WHITE, "the top of what is left")
		cropped.free()


func test_a_stock_ages_any_source_and_runs_until_the_game_is_paused():
	var stock = FilmStock.built_in("silent_era")
	stock.frame_rate = 120
	paint.color = Color.ORANGE
	light.film_stock = stock
	for backend in back_ends():
		light.backend = backend
		for source in [card, null]:
			light.source_viewport = source
			light.source_texture = null if source else Make.filled_texture(Color.ORANGE, Vector2i(96, 48))
			var image = await picture()
			check_hue(color_at(image, MIDDLE), Color.WHITE, "orange under black and white film")
			check(largest_difference(await picture(4), image) > 0, "the film stands still")
	get_tree().paused = true
	var paused = await picture()
	check_equal(largest_difference(await picture(), paused), 0.0, "the change while paused")
	light.film_stock = null
	check(color_at(await picture(), MIDDLE).s > 0.8, "the film has stayed")


func test_what_no_camera_draws_casts_no_shadow():
	camera.cull_mask = 1
	var body = add_box(Vector3(0.5, 0.5, 0.1), Vector3(0, 0, 3))
	body.layers = 2
	for backend in back_ends():
		light.backend = backend
		for setting in [GeometryInstance3D.SHADOW_CASTING_SETTING_ON, GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY]:
			body.cast_shadow = setting
			light.direct_shading = ProjectorSpotLight.SHADING_MATTE
			await check_shows(Color.WHITE, "the wall behind a body that the camera leaves out", 3)


## It takes 1 GB.
func test_pictures_that_would_overflow_the_atlas_are_drawn_smaller_with_one_warning():
	if renderer() == "gl_compatibility" or options.get("atlas") != "full":
		return skip("pass --atlas=full, on Forward+ or Mobile")
	var photo = Make.filled_texture(Color.RED, Vector2i(3840, 2160))
	light.hide()
	for index in 17:
		add_light({source_texture = photo, frame_resolution = 4064, spot_angle = 10.0 + index * 0.1, refresh_mode = MANUAL})
	await check_shows(Color.RED, "the picture", 3)
	check_logged("drawn smaller")


func test_a_light_that_draws_nothing_reads_its_stocks_lut_once():
	light.free()
	var makers = {
		"out of view": add_light.bind({position = Vector3(0, 0, 90)}),
		"with no range": add_light.bind({spot_range = 0.0}),
		"dark": add_light.bind({light_energy = 0.0}),
		"a sun in no picture": add.bind(ProjectorDirectionalLight.new(), {}, card),
		"flat and out of view": add.bind(ProjectorLight2D.new(), {position = Vector2(9000, 0)}, screen),
	}
	for what in makers:
		var reads = []
		var stock = FilmStock.new()
		stock.lut = Scripted.Cube.new(func(): reads.append(true))
		var idle = makers[what].call()
		idle.source_texture = PlaceholderTexture2D.new()
		idle.film_stock = stock
		await frames(2)
		excuse_logged("lut is ignored")
		reads.clear()
		await frames(5)
		check_equal(reads.size(), 0, "the number of further reads by a light that is %s" % what)
		idle.free()
