extends "res://tests/projector/stage.gd"
## When a projector redraws, and what it leaves alone when it doesn't.


## The ways in which a light can go unseen, as an object, its property and a value.
func _ways_to_rest():
	return [
		[light, "visible", false],
		[light, "light_energy", 0.0],
		[light, "light_color", Color.BLACK],
		[light, "position", Vector3(60, 0, THROW)],
		[light, "layers", 0],
	]


func test_manual_holds_until_one_refresh():
	paint.color = Color.BLACK
	var label = add(Label.new(), {}, card)
	label.add_theme_font_size_override("font_size", 40)
	light.refresh_mode = MANUAL
	card.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	for backend in back_ends():
		light.backend = backend
		label.text = "I"
		var short = await picture()
		label.text = "IIIIIII"
		check_equal(largest_difference(await picture(3), short), 0.0, "the change before refresh()")
		label.text = "WWW"
		light.refresh()
		check(lit_rect(await picture()).size.x > 60 and lit_rect(short).size.x < 10, "one refresh() shows the text")


func test_a_fixed_rate_redraws_that_often_and_in_step():
	# The engine caps a slow frame's game time, so no frame holds two periods of this.
	const RATE = 4.0
	light.position.y = 1.2
	var other = add_light({source_viewport = card, position = Vector3(0, -1.2, THROW)})
	for backend in back_ends():
		for projector in [light, other]:
			projector.backend = backend
			projector.refresh_mode = ProjectorSpotLight.REFRESH_FIXED_RATE
			projector.refresh_rate = RATE
			await frames()
		var shown = color_at(await picture(), Vector2(0.5, 0))
		var periods = 0.0
		var longest_frame = 0.0
		var redraws = []
		while redraws.size() < 5 and periods < 8.0:
			paint.color = Color(fposmod(periods / 4.0, 1.0), 1.0 - fposmod(periods / 4.0, 1.0), 0)
			var image = await picture(1)
			periods += get_process_delta_time() * RATE
			longest_frame = maxf(longest_frame, get_process_delta_time() * RATE)
			if color_at(image, Vector2(0.5, 0)) != shown:
				redraws.append(periods)
			shown = color_at(image, Vector2(0.5, 0))
			if redraws.size() > 1:
				check_near(color_at(image, Vector2(0.5, 1)), shown, 0.02, "the other light's picture")
		# The first may be one that was due already. Each is on the first frame after its time.
		if check_equal(redraws.size(), 5, "the number of redraws"):
			check_near(redraws[4] - redraws[1], 3.0, longest_frame, "the periods that three redraws took")


func test_a_light_that_nobody_sees_draws_nothing_and_wakes_up_current():
	light.hide()
	await frames(3)
	var bare = draw_calls()
	card.reparent(light)
	card.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	light.beam_enabled = true
	light.beam_density = 0.001
	await frames(3)
	check_equal(draw_calls(), bare, "draw calls of a light that has never been on")
	light.show()
	for backend in back_ends():
		light.backend = backend
		for way in _ways_to_rest():
			paint.color = Color.RED
			await frames(SETTLE)
			check(draw_calls() > bare, "a light that is on draws")
			var usual = way[0].get(way[1])
			way[0].set(way[1], way[2])
			await frames(SETTLE)
			paint.color = Color.GREEN
			check_hue((await capture(card)).get_pixel(0, 0), Color.RED, "the source, with %s" % [way.slice(1)])
			check_equal(draw_calls(), bare, "draw calls with %s" % [way.slice(1)])
			way[0].set(way[1], usual)
			await check_shows(Color.GREEN, "the first frame after %s" % way[1], 1)


func test_a_refresh_while_hidden_is_not_lost():
	light.refresh_mode = MANUAL
	for backend in back_ends():
		light.backend = backend
		paint.color = Color.RED
		await frames(SETTLE)
		light.hide()
		paint.color = Color.GREEN
		light.refresh()
		await frames(3)
		light.show()
		await check_shows(Color.GREEN, "the picture")


func test_it_stays_live_while_the_tree_is_paused():
	await frames(SETTLE)
	get_tree().paused = true
	paint.color = Color.RED
	await check_shows(Color.RED, "the picture")


func test_a_second_camera_keeps_the_light_awake():
	camera.rotation_degrees.y = 180
	var second = add_screen(screen.size, {own_world_3d = false, world_3d = screen.find_world_3d()})
	var eye = add(Camera3D.new(), {position = camera.position, environment = environment}, second)
	for backend in back_ends():
		light.backend = backend
		paint.color = Color.GREEN if backend == ENGINE else Color.BLUE
		check_hue(seen_at(await capture(second, SETTLE), Vector3.ZERO, eye), paint.color, "the second view")


func test_a_manual_picture_follows_the_locale():
	var translation = Translation.new()
	translation.locale = "fi"
	translation.add_message("I", "WWW")
	TranslationServer.add_translation(translation)
	var locale = TranslationServer.get_locale()
	paint.color = Color.BLACK
	add(Label.new(), {text = "I"}, card).add_theme_font_size_override("font_size", 40)
	light.refresh_mode = MANUAL
	for backend in back_ends():
		light.backend = backend
		check_between(lit_rect(await picture()).size.x, 1, 10, "the width of the text")
		TranslationServer.set_locale("fi")
		check_between(lit_rect(await picture()).size.x, 60, 160, "the width of its translation")
		TranslationServer.set_locale(locale)
	TranslationServer.remove_translation(translation)


func test_a_fixed_rate_outlasts_any_time_scale():
	light.refresh_mode = ProjectorSpotLight.REFRESH_FIXED_RATE
	light.refresh_rate = 240.0
	light.beam_enabled = true
	light.beam_density = 0.001
	for case in [[INF, Color.RED], [1e30, Color.GREEN]]:
		Engine.time_scale = case[0]
		await frames(2)
		Engine.time_scale = 10.0
		await frames(2)
		paint.color = case[1]
		await check_shows(case[1], "the picture after a time scale of %s" % case[0], 3)
	Engine.time_scale = 1.0


func test_memory_is_flat_over_ten_thousand_refreshes():
	const LIGHTS = 40
	card.size = Vector2i(8, 8)
	light.free()
	for index in LIGHTS:
		var backend = back_ends()[index % back_ends().size()]
		var properties = {source_viewport = card, backend = backend, frame_resolution = 64}
		add_light(properties.merged({occlusion_mode = ProjectorSpotLight.OCCLUSION_OFF}))
	# The camera still counts as seeing them, so refreshing is all that these frames do.
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var before_refreshes = await _memory_after(20)
	var after_refreshes = await _memory_after(10000 / LIGHTS)
	check_near(after_refreshes[0], before_refreshes[0], 5, "objects")
	check_near(after_refreshes[1], before_refreshes[1], 40000, "bytes of main memory")
	check_near(after_refreshes[2], before_refreshes[2], 40000, "bytes of video memory")
	check_hue(card.get_texture().get_image().get_pixel(0, 0), Color.BLUE, "the last picture")


func _memory_after(count):
	RenderingServer.render_loop_enabled = false
	for frame in count:
		paint.color = Color.BLUE if frame > 100 and frame == count - 1 else Color.RED
		await get_tree().process_frame
		RenderingServer.force_draw(false)
	RenderingServer.render_loop_enabled = true
	# The engine adds 2D buffers of 2 MB whenever a browser's GPU falls further behind, so there only textures count.
	var video = Performance.RENDER_TEXTURE_MEM_USED if OS.has_feature("web") else Performance.RENDER_VIDEO_MEM_USED
	var monitors = [Performance.OBJECT_COUNT, Performance.MEMORY_STATIC, video]
	return monitors.map(Performance.get_monitor)


func test_it_wakes_at_once_after_a_long_time_hidden():
	await picture()
	light.hide()
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await frames(140)
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	paint.color = Color.GREEN
	await get_tree().process_frame
	light.show()
	await check_shows(Color.GREEN, "its first frame", 1)
