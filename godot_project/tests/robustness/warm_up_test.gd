extends "res://tests/focus/focus_case.gd"
## Nothing compiles when an effect shows. The screen has a format that no other test uses, so its pipelines are new.

const WAIT = 30

var screen


func before():
	if renderer() == "gl_compatibility":
		return skip("Compatibility counts no pipelines")
	screen = add_screen(Vector2i(96, 64), {msaa_2d = Viewport.MSAA_4X})
	add_backdrop(screen, Color.GRAY)
	await frames(2)


func _compiled():
	var counters = [
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_CANVAS,
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_SURFACE,
		RenderingServer.RENDERING_INFO_PIPELINE_COMPILATIONS_DRAW,
	]
	return counters.map(RenderingServer.get_rendering_info)


func _check_compiles_nothing(what, action):
	var before_it = _compiled()
	action.call()
	await frames(5)
	check_equal(_compiled(), before_it, "the pipelines after " + what)


## It comes first, since the other tests would compile what a needless warm-up compiles.
func test_going_back_and_forth_between_a_wipe_and_a_blur_compiles_nothing_more():
	var focus = add_focus(screen, {effect = ScreenFocusController.EFFECT_WIPE, intensity = 0.5})
	await frames(2)
	focus.effect = focus.EFFECT_BLUR
	await frames(2)
	for turn in 4:
		for effect in [focus.EFFECT_WIPE, focus.EFFECT_BLUR]:
			await _check_compiles_nothing("effect %d in turn %d" % [effect, turn], func(): focus.effect = effect)


func test_film_that_has_waited_compiles_nothing_for_any_event_or_stock_and_nor_does_the_next():
	var properties = {stock = FilmStock.built_in("home_movie"), intensity = 0.0, limit_flashes = false}
	var film = add(FilmGrainRect.new(), properties, screen)
	var at_first = _compiled()
	await frames(WAIT)
	check(_compiled() != at_first, "nothing was compiled while it waited")
	await _check_compiles_nothing("a fade in", func(): film.intensity = 0.7)
	for event in 4:
		await _check_compiles_nothing("event %d" % event, film.cue.bind(event))
	await _check_compiles_nothing("a change of stock", func(): film.stock = FilmStock.new())
	film.free()
	await frames(2)
	var add_another = add.bind(FilmGrainRect.new(), properties.merged({intensity = 1}, true), screen)
	await _check_compiles_nothing("a new film", add_another)


func test_focus_nodes_that_have_waited_compile_nothing():
	var blur = add_focus(screen, {effect = ScreenFocusController.EFFECT_BLUR, intensity = 0.0})
	var transition = add(ScreenFocusTransition.new(), {shape = ScreenFocusTransition.WIPE_LINE, duration = 0.05}, screen)
	var tour = add(ScreenFocusTour.new(), {}, screen)
	var marker = add(ScreenFocusMarker.new(), {enabled = false, text = "A"}, add(Node2D.new(), {}, screen))
	tour.add_step(marker.get_parent(), "Title", "Text")
	await frames(WAIT)
	await _check_compiles_nothing("a blur", func(): blur.intensity = 1.0)
	await _check_compiles_nothing("a marker", func(): marker.enabled = true)
	await _check_compiles_nothing("a tour", tour.start)
	await _check_compiles_nothing("a wipe", transition.cover)
	for node in [tour, transition]:
		node.free()
	await frames(2)


func test_one_call_warms_up_chosen_effects():
	var focus = add_focus(screen, {effect = ScreenFocusController.EFFECT_NONE, intensity = 0.5})
	var effects = [focus.EFFECT_WIPE, focus.EFFECT_CROSSHAIR, focus.EFFECT_MARKER]
	await focus.warm_up(effects)
	for effect in effects + effects:
		await _check_compiles_nothing("effect %d" % effect, func(): focus.effect = effect)
	var film = add(FilmGrainRect.new(), {visible = false}, screen)
	var stock = FilmStock.built_in("worn_print")
	await film.warm_up([stock])
	film.stock = stock
	await _check_compiles_nothing("a stock with halation", film.show)


## The shapes take turns on two formats, so that the circle doesn't compile the diamond's shader for it.
func test_a_wipe_of_each_shape_is_drawn_with_what_was_warmed():
	var mask = ImageTexture.create_from_image(Image.create_from_data(1, 1, false, Image.FORMAT_L8, [255]))
	var formats = [
		{msaa_2d = Viewport.MSAA_DISABLED, use_hdr_2d = true},
		{msaa_2d = Viewport.MSAA_4X, use_hdr_2d = true},
	]
	for shape in ClassDB.class_get_enum_constants("ScreenFocusTransition", "WipeShape"):
		var number = ClassDB.class_get_integer_constant("ScreenFocusTransition", shape)
		var other = add_screen(Vector2i(96, 64), formats[number % 2])
		add_backdrop(other, Color.GRAY)
		var wipe = {effect = ScreenFocusController.EFFECT_WIPE, wipe_shape = number, wipe_mask = mask, intensity = 0.0}
		var focus = add_focus(other, wipe)
		for softness in [0.0, 20.0]:
			focus.wipe_softness = softness
			await focus.warm_up([focus.EFFECT_WIPE])
			await _check_compiles_nothing("%s, %s soft" % [shape, softness], func(): focus.intensity = 0.5)
			focus.intensity = 0.0
		other.free()


func test_a_projector_and_its_beam_compile_nothing():
	add_camera_3d(screen).position = Vector3(0.1, 0, 2)
	var properties = {visible = false, beam_enabled = true, frame_resolution = 64, film_stock = FilmStock.new()}
	var light = add(ProjectorSpotLight.new(), properties.merged({rotation = Vector3(0, PI, 0)}), screen)
	var flat = add(ProjectorLight2D.new(), {visible = false, range_item_cull_mask = 2}, screen)
	await frames(WAIT)
	await _check_compiles_nothing("showing it", light.show)
	await _check_compiles_nothing("showing a 2D light", flat.show)
	await light.warm_up()
	await _check_compiles_nothing("glare", func(): light.lens_glare = 1.0)
	await _check_compiles_nothing("bounce", func(): light.bounce_energy = 1.0)


## The engine warns on each frame once six in a row have waited for its render thread.
func test_a_long_warm_up_logs_nothing_also_threaded():
	var other = add_screen(Vector2i(96, 64), {msaa_2d = Viewport.MSAA_4X, transparent_bg = true})
	var focus = add_focus(other, {effect = ScreenFocusController.EFFECT_NONE})
	var film = add(FilmGrainRect.new(), {visible = false}, other)
	var start = Engine.get_frames_drawn()
	add(ScreenFocusTour.new(), {}, other)
	focus.warm_up([focus.EFFECT_WIPE, focus.EFFECT_CROSSHAIR, focus.EFFECT_MARKER, focus.EFFECT_BLUR])
	await film.warm_up(["worn_print", "home_movie"].map(FilmStock.built_in))
	check_between(Engine.get_frames_drawn() - start, 8, INF, "the frames that warming up took")
	check_equal(engine_log.peek(), [], "the log")
