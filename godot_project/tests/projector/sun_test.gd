extends "sun_stage.gd"
## What ProjectorDirectionalLight shows: where its picture lies, and where it comes from.

const WHITE = Color.WHITE
const BLACK = Color.BLACK


func test_with_no_picture_it_is_exactly_a_plain_sun():
	add_box(Vector3(2, 0.2, 2), Vector3(1, 2, 0))
	var settings = {
		rotation = Vector3(-1.0, 0.5, 0),
		light_color = Color(1, 0.8, 0.6),
		light_energy = 1.3,
		shadow_opacity = 0.8,
		shadow_blur = 2.0,
		directional_shadow_mode = DirectionalLight3D.SHADOW_PARALLEL_2_SPLITS,
	}
	for property in settings:
		sun.set(property, settings[property])
	var plain = await plain_picture(settings)
	check(grain_of(plain) > 10, "the plain sun casts no shadow")
	check_between(largest_difference(await picture(), plain), 0, ROUNDING, "the difference with no source")
	sun.source_texture = grey(0.0)
	check(largest_difference(await picture(), plain) > 60, "a black picture does nothing")
	sun.frame_opacity = 0.0
	check_between(largest_difference(await picture(), plain), 0, ROUNDING, "the difference with no opacity")
	sun.frame_opacity = 1.0
	sun.source_texture = null
	check_between(largest_difference(await picture(), plain), 0, ROUNDING, "the difference once the source is gone")


func test_the_picture_is_upright_centred_on_the_node_and_in_its_own_colours():
	sun.source_texture = quarters([Color.RED, Color.GREEN, Color.BLUE, BLACK])
	sun.frame_size = Vector2(6, 4)
	sun.position = Vector3(1, 30, -1)
	var image = await picture()
	check(sun.is_in_color(), "a coloured still is grey")
	var expected = {
		Vector2(-1.6, -2.6): Color.RED,
		Vector2(3.6, -2.6): Color.GREEN,
		Vector2(0.6, -0.6): Color.BLUE,
		Vector2(3.6, 0.6): BLACK,
		Vector2(-2.4, -2): WHITE,
		Vector2(4.4, 0): WHITE,
		Vector2(2, 1.4): WHITE,
		Vector2(2, -3.4): WHITE,
	}
	for point in expected:
		check_equal(lit_at(image, point.x, point.y), expected[point], "the light at %s" % point)
	sun.rotate_y(PI / 2)
	check_equal(lit_at(await picture(), -0.6, 1.6), Color.RED, "the top left corner after a quarter turn")


func test_it_tiles_and_scrolls_by_metres_and_rests_in_a_pause():
	sun.source_texture = quarters([BLACK, WHITE, WHITE, WHITE])
	sun.frame_size = Vector2(4, 4)
	sun.frame_repeat = true
	var image = await picture()
	check(not sun.is_in_color(), "a grey still is in colour")
	for point in [Vector2(-1, -1), Vector2(3, -1), Vector2(-5, 3)]:
		check_equal(lit_at(image, point.x, point.y), BLACK, "the tile at %s" % point)
		check_equal(lit_at(image, point.x + 2, point.y), WHITE, "the gap beside %s" % point)

	await get_tree().process_frame
	sun.frame_scroll = Vector2(0.2, 0.1)
	var seconds = 0.0
	Engine.time_scale = 30.0
	while seconds < 3.0:
		await get_tree().process_frame
		seconds += get_process_delta_time()
	Engine.time_scale = 1.0
	get_tree().paused = true
	image = await picture()
	var middle = (Vector2(-1, -1) + Vector2(0.2, -0.1) * seconds).posmod(4.0) - Vector2(4, 4)
	for step in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		var inside = middle + step * 0.75 + Vector2(4, 4) * Vector2(float(middle.x < -2), float(middle.y < -2))
		var outside = inside + step * 0.5
		check_equal(lit_at(image, inside.x, inside.y), BLACK, "the scrolled tile towards %s" % step)
		check_equal(lit_at(image, outside.x, outside.y), WHITE, "the ground beyond it towards %s" % step)
	check_between(largest_difference(await picture(), image), 0, ROUNDING, "the change in a pause")
	get_tree().paused = false


func test_a_live_source_is_grey_until_colour_is_asked_for_and_obeys_the_refresh_mode():
	var card = add(SubViewport.new(), {size = Vector2i(32, 32), disable_3d = true}, sun)
	var paint = add(ColorRect.new(), {color = Color.YELLOW, size = Vector2(32, 32)}, card)
	check_equal(lit_at(await picture(), 0, 0), WHITE, "yellow as grey")
	sun.color_mode = sun.COLOR_FULL
	check_equal(lit_at(await picture(), 0, 0), Color.YELLOW, "yellow in colour")
	paint.color = Color.BLUE
	check_equal(lit_at(await picture(), 0, 0), Color.BLUE, "the next picture")
	sun.refresh_mode = sun.REFRESH_MANUAL
	await picture()
	paint.color = Color.RED
	check_equal(lit_at(await picture(), 0, 0), Color.BLUE, "the picture before a refresh")
	sun.refresh()
	check_equal(lit_at(await picture(), 0, 0), Color.RED, "the picture after it")
	card.free()
	check_equal(lit_at(await picture(), 0, 0), WHITE, "the sun once the source is freed")


func test_a_still_that_gains_colour_is_noticed_and_grey_can_be_forced():
	ground.hide()
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.frame_size = Vector2(0.1, 0.1)
	sun.source_texture = grey(0.5)
	await frames(2)
	sun.source_texture.update(Make.filled_image(Color.ORANGE))
	await until(sun.is_in_color, "the colour")
	sun.color_mode = sun.COLOR_GREY
	await frames(2)
	check(not sun.is_in_color(), "it is still in colour")


func test_each_preset_shows_a_picture_and_two_of_them_move():
	for pattern in [sun.PATTERN_CLOUDS, sun.PATTERN_CAUSTICS, sun.PATTERN_WINDOW]:
		sun.use_preset(pattern)
		camera.position.y = minf(sun.frame_size.x, 120.0)
		sun.frame_scroll = Vector2.ZERO
		sun.pattern_speed = 0.0
		sun.frame_opacity = 1.0
		var image = await picture()
		check(grain_of(image) > 20, "pattern %d has a contrast of %s" % [pattern, grain_of(image)])
		check_equal(sun.is_in_color(), pattern == sun.PATTERN_WINDOW, "whether pattern %d is in colour" % pattern)
		check_equal(Array(sun.get_setup_warnings()), [], "the warnings")
		check_between(largest_difference(await picture(), image), 0, ROUNDING, "the change with no speed")
		sun.pattern_speed = 500.0
		var moves = largest_difference(await picture(), image) > 30
		check_equal(moves, pattern != sun.PATTERN_WINDOW, "whether pattern %d moves" % pattern)
	sun.source_texture = grey(0.0)
	check_equal(lit_at(await picture(), 0, 0), BLACK, "a source of the user's")


func test_a_preset_brings_the_splits_near_and_its_clouds_leave_an_even_share_of_the_sun():
	sun.directional_shadow_max_distance = 250.0
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.use_preset(sun.PATTERN_WINDOW)
	check_equal(sun.directional_shadow_mode, DirectionalLight3D.SHADOW_PARALLEL_4_SPLITS, "the mode")
	check_near(sun.directional_shadow_split_1 * sun.directional_shadow_max_distance, 5.0, 0.01, "the first split")
	sun.use_preset(sun.PATTERN_CLOUDS)
	check_equal(sun.frame_opacity, 0.5, "the opacity, which a scene takes to every renderer")
	sun.pattern_cover = 1.0
	var image = await picture()
	check_between(levels_at(image, Vector3.ZERO).y, 135, 175, "the ground under a cloud")
	check_between(grain_of(image), 0, 1 if renderer() == "gl_compatibility" else 10, "its grain")


func test_the_clouds_cover_as_much_ground_as_is_asked_for():
	sun.use_preset(sun.PATTERN_CLOUDS)
	sun.frame_size = Vector2(4, 4)
	sun.frame_opacity = 1.0
	var half_light = levels_at(await plain_picture({light_energy = 0.5}), Vector3.ZERO).y
	for cover in [0.0, 0.2, 0.5, 0.8, 1.0]:
		sun.pattern_cover = cover
		var image = await picture()
		var dark = 0
		for index in 900:
			var point = Vector3(index % 30, 0, floori(index / 30.0)) * 4.0 / 30.0
			dark += int(levels_at(image, point, 0).y < half_light)
		check_near(dark / 900.0, cover, 0.1, "the ground in shadow")


func test_a_sun_without_shadows_gets_the_picture_and_still_no_shadows():
	add_box(Vector3(2, 0.2, 2), Vector3(2, 9, 2))
	sun.shadow_enabled = false
	sun.source_texture = quarters([BLACK, WHITE, WHITE, WHITE])
	var image = await picture()
	check_equal(lit_at(image, -2, -2), BLACK, "the picture")
	check_equal(lit_at(image, 2, 2), WHITE, "the ground under the box")
	sun.shadow_enabled = true
	check_equal(lit_at(await picture(), 2, 2), BLACK, "that ground with shadows on")
	sun.shadow_caster_mask = 2
	camera.cull_mask = 5
	check_equal(lit_at(await picture(), -2, -2), BLACK, "the picture for a camera that sees no caster")


func test_a_hidden_or_removed_light_leaves_nothing_behind():
	sun.source_texture = quarters([Color.RED, WHITE, WHITE, WHITE])
	check_equal(lit_at(await picture(), 2, 2), WHITE, "the light")
	sun.hide()
	check_equal(lit_at(await picture(), 2, 2), BLACK, "the hidden light")
	sun.show()
	await picture()
	screen.remove_child(sun)
	check_equal(lit_at(await picture(), 2, 2), BLACK, "the removed light")
	screen.add_child(sun)
	check_equal(lit_at(await picture(), -2, -2), Color.RED, "the light that has come back")


func test_a_suns_saved_settings_stay_as_they_are_and_nothing_of_ours_is_saved():
	var plain = DirectionalLight3D.new()
	var properties = {source_pattern = sun.PATTERN_WINDOW, frame_size = Vector2.ONE}
	var fresh = add(ProjectorDirectionalLight.new(), properties, screen)
	await frames(2)
	for property in ClassDB.class_get_property_list("DirectionalLight3D"):
		if property.usage & PROPERTY_USAGE_STORAGE:
			check_equal(fresh.get(property.name), plain.get(property.name), property.name)
	plain.free()
	var saved = PackedScene.new()
	saved.pack(fresh)
	var state = saved.get_state()
	check_equal([state.get_node_count(), state.get_node_property_count(0)], [1, 2], "what is saved")
