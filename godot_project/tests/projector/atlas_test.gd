extends "res://tests/projector/stage.gd"
## How the engine back end gets its pictures into the decal atlas, and leaves the game's decals alone.

const COLORS = [Color.RED, Color.GREEN, Color.BLUE]
const CANARY_AT = Vector3(0, 2, 0)
const FAULT_VARIABLE = "LIMELIGHT_ATLAS_FAULT"
## What the library can be told to break, and what its warning should then say.
const FAULTS = {
	new_atlas = "does not replace",
	format = "not found",
	rids = "not found",
	repack_at_once = "not found",
	grid = "exactly once",
	compositor = "compositor effects",
	order = "another order",
	shaders = "don't compile",
	copy = "copies pictures differently",
	read_back = "reads results back differently",
	later_read_back = "exactly once",
}

var _canary
var _canary_color = Color.RED


## A decal whose texture shows an update only once the atlas has been rebuilt.
func _add_canary():
	_canary = Make.filled_texture(_canary_color)
	var properties = {texture_emission = _canary, position = CANARY_AT, rotation_degrees = Vector3(90, 0, 0)}
	add(Decal.new(), properties.merged({size = Vector3(0.6, 1, 0.6)}), screen)


## Of the next `count` frames, those on which the atlas was rebuilt.
func _rebuilds(count):
	var found = []
	for frame in count:
		var wanted = Color.GREEN if _canary_color == Color.RED else Color.RED
		_canary.update(Make.filled_texture(wanted).get_image())
		if hue_of(seen_at(await picture(1), CANARY_AT)) == wanted:
			_canary_color = wanted
			found.append(frame)
	return found


func _settle_canary():
	await frames(4)
	_canary_color = hue_of(seen_at(await picture(1), CANARY_AT))


func _has_no_atlas():
	if renderer() == "gl_compatibility":
		skip("Compatibility has no decal atlas")
	return skipped


## Like get_image(), which would warn on every frame with a render thread.
func _grab(texture):
	if renderer() == "gl_compatibility":
		return texture.get_image()
	var images = []
	var rid = texture.get_rid()
	RenderingServer.call_on_render_thread(func(): images.append(RenderingServer.texture_2d_get(rid)))
	RenderingServer.force_sync()
	return images[0]


func picture(count = SETTLE):
	for frame in count:
		await RenderingServer.frame_pre_draw
		await get_tree().process_frame
	return _grab(screen.get_texture())


func _add_poster(color, size, x):
	var properties = {texture_emission = Make.filled_texture(color, size), rotation_degrees = Vector3(90, 0, 0)}
	return add(Decal.new(), properties.merged({position = Vector3(x, -2, 0), size = Vector3(0.8, 1, 0.8)}), screen)


func test_it_is_the_default_and_can_be_turned_off():
	# Projects that were made with 0.2.0 may hold a 2.
	for value in [null, IN_PLACE, 2]:
		ProjectSettings.set_setting(ATLAS_UPDATES, value)
		await frames(4)
		check_equal(light.is_updated_in_place(), renderer() != "gl_compatibility", "in place with %s" % value)
	ProjectSettings.set_setting(ATLAS_UPDATES, REBUILD)
	check(not light.is_updated_in_place(), "the setting turns it off")


func test_only_the_rebuild_way_rebuilds_and_only_on_a_refresh():
	if _has_no_atlas():
		return
	_add_canary()
	await _settle_canary()
	check_equal(await _rebuilds(3), [], "rebuilds in place")
	light.hide()
	check_equal(await _rebuilds(4), [], "rebuilds while it sleeps")
	light.show()
	check_equal(await _rebuilds(2), [], "rebuilds on waking")
	ProjectSettings.set_setting(ATLAS_UPDATES, REBUILD)
	await _settle_canary()
	check_equal(await _rebuilds(2), [0, 1], "rebuilds on every frame")
	for way in [["visible", false], ["backend", DIRECT], ["refresh_mode", MANUAL]]:
		var usual = light.get(way[0])
		light.set(way[0], way[1])
		await _settle_canary()
		check_equal(await _rebuilds(2), [], "rebuilds with %s" % [way])
		light.set(way[0], usual)


func test_several_projectors_share_one_rebuild():
	if _has_no_atlas():
		return
	ProjectSettings.set_setting(ATLAS_UPDATES, REBUILD)
	_add_canary()
	var lights = [light, add_light({source_viewport = card}), add_light({source_viewport = add_card(Color.BLUE)})]
	for projector in lights:
		projector.refresh_mode = MANUAL
	await _settle_canary()
	for projector in lights:
		projector.refresh()
	check_equal(await _rebuilds(4), [1], "frames with a rebuild")


func test_ten_lights_and_the_games_decals_are_right_on_every_frame_also_threaded():
	if _has_no_atlas():
		return
	light.free()
	# Mobile lights a mesh with at most eight spot lights.
	wall.position.y = 10.3
	add_box(wall.mesh.size, wall.position - Vector3(0, 20, 0))
	var cards = [card, add_card(Color.RED), add_card(Color.RED)]
	var lights = range(10).map(func(index): return _add_small_light(index, cards[index % 3]))
	var second = add_screen(screen.size, {own_world_3d = false, world_3d = screen.find_world_3d()})
	second.positional_shadow_atlas_size = 512
	add(Camera3D.new(), {position = camera.position, fov = camera.fov, environment = environment}, second)
	var posters = []
	var lamps = []
	var events = [
		func(): posters.append(_add_poster(Color.YELLOW, Vector2i(96, 96), -2.0)),
		func(): posters.append(_add_poster(Color.CYAN, Vector2i(300, 200), 0.0)),
		func(): cards[1].size = Vector2i(51, 83),
		func(): lamps.append(add(PointLight2D.new(), {texture = Make.filled_texture(Color.WHITE, Vector2i(400, 400))})),
		func(): lights.pop_back().free(),
		# It may take the place of the light that has gone.
		func(): posters.append(_add_poster(Color.MAGENTA, Vector2i(96, 96), 2.0)),
		func(): lights[3].frame_resolution = 250,
		func(): lamps.pop_back().free(),
		func(): posters.pop_front().free(),
		func(): lights[4].frame_softness = 0.1,
	]
	await picture(1)
	for step in events.size() * 2:
		if step % 2 == 0:
			events[step >> 1].call()
		for index in 3:
			cards[index].get_child(0).color = COLORS[(step + index) % 3]
		for image in [await picture(1), _grab(second.get_texture())]:
			for index in lights.size():
				var below = lights[index].position * Vector3(1, 1, 0)
				check_hue(seen_at(image, below), COLORS[(step + index) % 3], "light %d at step %d" % [index, step])
			for poster in posters:
				var color = _grab(poster.texture_emission).get_pixel(0, 0)
				check_near(seen_at(image, poster.position), color, 0.05, "a decal at step %d" % step)
	check(lights[0].is_updated_in_place(), "it never gave up")
	excuse_logged("Call to viewport_get_texture")


func _add_small_light(index, source):
	var at = Vector3(index % 5 * 1.2 - 2.4, index % 2 * 1.4 - 0.4, THROW)
	var properties = {spot_angle = 7.0, spot_range = 5.0, light_energy = 6.0, frame_resolution = 96}
	return add_light(properties.merged({source_viewport = source, position = at}))


func test_every_mipmap_level_matches_the_engines_own_rebuild():
	if _has_no_atlas():
		return
	var stripes = range(16).map(func(index): return add_patch(Rect2(index / 16.0, 0, 1 / 32.0, 0.7), Color.RED))
	for angle in [30.0, 16.0, 8.0, 4.0]:
		light.spot_angle = angle
		light.frame_keystone = Vector2.ZERO
		await picture(1)
		# The lit part of the texture shrinks, so what is left outside it would show.
		light.frame_keystone = Vector2(0, 0.1)
		for stripe in stripes:
			stripe.color = Color.from_hsv(angle / 40.0, 1, 1)
		var written = await picture(1)
		ProjectSettings.set_setting(ATLAS_UPDATES, REBUILD)
		check_between(largest_difference(await picture(2), written), 0, 2, "the difference at %d°" % angle)
		ProjectSettings.set_setting(ATLAS_UPDATES, IN_PLACE)


func test_a_decal_that_copies_a_lights_texture_is_never_written_to():
	if _has_no_atlas():
		return
	# A smaller picture's texture is not the one in `texture`.
	card.size = CARD_SIZE * 3
	var lamp = add(ProjectorLight2D.new(), {source_viewport = card})
	paint.color = Color.YELLOW
	await picture()
	var twin = _add_poster(Color.BLACK, Vector2i.ONE, 0.0)
	twin.texture_emission = ImageTexture.create_from_image(_grab(lamp.texture))
	for frame in 3:
		paint.color = COLORS[frame]
		var image = await picture(1)
		check_hue(color_at(image, MIDDLE), paint.color, "the light on frame %d" % frame)
		check_hue(seen_at(image, twin.position), Color.YELLOW, "the decal")
	check(not light.is_updated_in_place(), "it stops trying")
	paint.color = Color.GREEN
	await check_shows(Color.GREEN, "the rebuilt picture")
	check_logged("not in the atlas exactly once")


func test_each_failed_assumption_gives_one_warning_and_the_right_picture():
	if _has_no_atlas():
		return
	var poster = _add_poster(Color.YELLOW, Vector2i(96, 96), 0.0)
	for fault in FAULTS:
		OS.set_environment(FAULT_VARIABLE, fault)
		# The first light is refreshed only once. The second, as in a next level, must not warn again.
		for mode in [MANUAL, ProjectorSpotLight.REFRESH_EVERY_FRAME, ProjectorSpotLight.REFRESH_EVERY_FRAME]:
			light.free()
			await frames(1)
			paint.color = Color.BLUE
			light = add_light({source_viewport = card, refresh_mode = mode, frame_resolution = 96})
			await check_shows(Color.BLUE, "%s: the first picture" % fault, 3)
			for color in [] if mode == MANUAL else [Color.RED, Color.GREEN]:
				paint.color = color
				var image = await picture()
				check_hue(color_at(image, MIDDLE), color, "%s: a later picture" % fault)
				check_near(seen_at(image, poster.position), Color.YELLOW, 0.05, "%s: the game's decal" % fault)
		check(not light.is_updated_in_place(), "%s: it stops trying" % fault)
		check(FAULTS[fault] in check_logged("now rebuild the decal atlas"), "%s: the warning names the cause" % fault)
	OS.unset_environment(FAULT_VARIABLE)


func test_lights_with_one_picture_draw_it_once_even_while_it_is_animated():
	if _has_no_atlas():
		return
	_add_canary()
	var lights = [light]
	light.hide()
	await frames(2)
	var bare = draw_calls()
	light.show()
	await frames(3)
	var for_one = draw_calls() - bare
	for index in 4:
		lights.append(add_light({source_viewport = card}))
	await _settle_canary()
	check_between(draw_calls() - bare, 1, for_one, "draw calls for five lights")
	for frame in 3:
		for projector in lights:
			projector.frame_softness += 0.01
		check_equal(await _rebuilds(1), [], "rebuilds")


func test_a_manual_refresh_leaves_another_light_on_that_source_alone():
	light.position.y = 1.2
	var other = add_light({source_viewport = card, position = Vector3(0, -1.2, THROW)})
	await picture()
	light.refresh_mode = MANUAL
	other.refresh_mode = MANUAL
	await picture()
	paint.color = Color.RED
	other.refresh()
	var image = await picture()
	check_hue(color_at(image, Vector2(0.5, 0)), Color.WHITE, "the light that was left")
	check_hue(color_at(image, Vector2(0.5, 1)), Color.RED, "the light that was refreshed")


func test_video_memory_comes_back_when_the_lights_go():
	if _has_no_atlas():
		return
	await frames(3)
	var before_lights = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED)
	var lights = range(4).map(func(_index): return add_light({refresh_mode = MANUAL, source_viewport = card}))
	await frames(2)
	check(Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED) > before_lights + 8e6, "lights take memory")
	for projector in lights + [light]:
		projector.free()
	await frames(5)
	check_between(Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED), 0, before_lights, "texture memory")


func test_with_no_shadow_atlas_the_light_turns_direct():
	add_patch(Rect2(0, 0, 0.5, 1), Color.RED)
	light.backend = ENGINE
	for size in [0, 512, 0]:
		screen.positional_shadow_atlas_size = size
		camera.position.x += 0.3
		var image = await picture()
		check_hue(color_at(image, Vector2(0.25, 0.5)), Color.RED, "the left half with an atlas of %d" % size)
		check_hue(color_at(image, Vector2(0.75, 0.5)), Color.WHITE, "the right half")
		check_equal(light.get_active_backend(), back_ends()[0] if size else DIRECT, "the back end")
		check_equal(light.get_setup_warnings().size(), int(light.get_active_backend() == DIRECT), "warnings")
