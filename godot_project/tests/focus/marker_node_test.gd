extends "res://tests/focus/marker_case.gd"


func runs_right_to_left_too():
	return renderer() == "gl_compatibility"


func test_it_is_on_its_moving_parent_in_the_same_frame():
	var camera = add_camera_3d(screen)
	var panel = add_panel(screen, Rect2(100, 40, 40, 20), Color.BLACK)
	var markers = [mark_at(Vector2(60, 70)), mark_at(Vector3(1, 1, 0)), mark(panel, {offset = Vector2(0, 2)})]
	var places = [
		func(node): return node.position,
		func(node): return camera.unproject_position(node.position),
		func(node): return node.get_rect().get_center() + Vector2(0, 2),
	]
	for index in 3:
		var parent = markers[index].get_parent()
		markers.map(func(marker): marker.enabled = marker == markers[index])
		var mover = drive(func(_frame): parent.position.x += 0.2 if parent is Node3D else 7.0)
		for frame in 2:
			var box = await marked()
			check_rect(box, Rect2(places[index].call(parent) - Vector2(5, 5), Vector2(10, 10)), "icon %d" % index)
			check_near(markers[index].get_screen_position(), places[index].call(parent), 0.01, "its position")
		check(markers[index].is_on_screen(), "marker %d is not on the screen" % index)
		mover.free()


func test_it_is_hidden_pooled_and_freed_with_its_parent():
	var parent = mark_at(Vector2(60, 70)).get_parent()
	var steps = [parent.hide, parent.show, screen.remove_child.bind(parent), screen.add_child.bind(parent)]
	steps.append(parent.queue_free)
	for index in steps.size():
		steps[index].call()
		await frames()
		check_equal((await marked()).has_area(), index % 2 == 1, "whether it shows after step %d" % index)


func test_it_is_where_its_parent_is_drawn_under_every_projection():
	screen.get_child(0).hide()
	var camera = add_camera_3d(screen, {size = 4.0, frustum_offset = Vector2(0.3, 0.2), near = 3.0})
	var ball = add_marker_3d(screen, Vector3(0.5, 0.4, 0))
	var marker = mark(add(Node3D.new(), {}, ball), {color = Color.TRANSPARENT})
	var controller = add_focus(screen, {effect = ScreenFocusController.EFFECT_NONE, target = ball})
	for projection in 3:
		for aspect in [Camera3D.KEEP_WIDTH, Camera3D.KEEP_HEIGHT]:
			camera.projection = projection
			camera.keep_aspect = aspect
			var drawn = bright_box(await capture(screen, 2)).get_center()
			var what = "in projection %d with aspect mode %d" % [projection, aspect]
			check_near(marker.get_screen_position(), drawn, 1.0, "the marker " + what)
			check_near(controller.get_target_uv() * Vector2(WHOLE.size), drawn, 1.0, "the controller " + what)


func test_off_screen_it_keeps_its_icon_and_label_and_gains_an_arrow():
	var marker = mark_at(Vector2(2000, 90), {text = "Exit"})
	var image = await settled()
	var place = marker.get_screen_position()
	check(not marker.is_on_screen() and place.x > 280 and absf(place.y - 90) < 0.1, "it is at %s" % place)
	check_equal(image.get_pixelv(place), Color.BLUE, "the icon")
	check(centroid(image, Rect2i(place.x + 6, 84, 20, 12), 2).is_finite(), "there is no arrow beyond the icon")
	check(centroid(image, Rect2i(place.x - 20, 96, 40, 14), 0).is_finite(), "there is no label under the icon")
	marker.show_off_screen = false
	check(not (await marked()).has_area(), "it shows with show_off_screen off")


func test_an_arrow_is_true_far_away_and_turns_smoothly_as_the_player_walks_past():
	add_camera_3d(screen, {position = Vector3.ZERO})
	var marker = mark_at(Vector3.ZERO)
	var controller = add_focus(screen, {effect = ScreenFocusController.EFFECT_NONE, target = marker.get_parent()})
	for distance in [3.0, 1e6]:
		for depth in [-0.1, -1e-3, -1e-7, 0.0, 1e-7, 1e-3, 0.1]:
			marker.get_parent().position = Vector3(3, 1, depth) * distance
			await frames()
			var way = (marker.get_screen_position() - Vector2(160, 90)).normalized()
			check_near(way, Vector2(3, -1).normalized(), 0.02, "the marker at a depth of %s" % depth)
			check_near(controller.get_target_direction(), Vector2(3, -1).normalized(), 0.02, "the controller")


func test_it_fades_over_its_range_and_shows_its_distance():
	add_camera_3d(screen, {position = Vector3.ZERO})
	var marker = mark_at(Vector3.ZERO, {max_distance = 100, min_distance = 5})
	for case in [[3, 0.0], [50, 1.0], [90, 0.5], [101, 0.0]]:
		marker.get_parent().position.z = -case[0]
		check_near((await capture(screen)).get_pixel(160, 90).b, case[1], 0.05, "the icon at %d m" % case[0])
	marker.get_parent().position.z = -42
	marker.text = "42 m"
	var written = await capture(screen)
	marker.text = ""
	marker.show_distance = true
	check(centroid(written, WHOLE, 0).is_finite(), "there is no text")
	check_equal((await capture(screen)).get_data(), written.get_data(), "the picture with the distance")


func test_it_dims_behind_a_wall_but_not_behind_its_own_body():
	if ProjectSettings.get_setting("physics/3d/physics_engine") == "Dummy" or lacks("StaticBody3D"):
		return skip("no physics")
	add_camera_3d(screen)
	var body_at = func(z): return add(ClassDB.instantiate("StaticBody3D"), {position = Vector3(0, 0, z)}, screen)
	var bodies = [0, 2].map(body_at)
	for body in bodies:
		add(ClassDB.instantiate("CollisionShape3D"), {shape = ClassDB.instantiate("BoxShape3D")}, body)
	mark(bodies[0], {occluded_alpha = 0.3})
	check_near((await settled()).get_pixel(160, 90).b, 0.3, 0.02, "the icon behind the wall")
	bodies[1].free()
	check_near((await settled()).get_pixel(160, 90).b, 1.0, 0.02, "the icon in the open")


func test_at_the_edge_different_markers_slide_apart_and_alike_ones_merge_and_none_jitters():
	var colors = [Color.BLUE, Color.GREEN, Color.RED]
	var markers = colors.map(func(color): return mark_at(Vector2(2000, 90), {color = color}))
	var image = await settled()
	for index in 3:
		check_equal(image.get_pixelv(markers[index].get_screen_position()), colors[index], "icon %d" % index)
	for marker in markers.slice(1):
		marker.free()
	var x = markers[0].get_screen_position().x
	var icon_pixels = func(picture): return range(180).filter(func(y): return picture.get_pixel(x, y) == Color.BLUE)
	var alone = icon_pixels.call(await settled()).size()
	for index in 20:
		mark_at(Vector2(2000, 80 + index))
	image = await settled()
	check_equal([icon_pixels.call(image).size(), alone], [10, 10], "the height of 21 icons, and of one")
	check(centroid(image, WHOLE, 0).is_finite(), "they show no count")
	for frame in 4:
		check_equal((await capture(screen)).get_data(), image.get_data(), "the picture of still markers")


func test_a_pixel_art_icon_is_crisp_in_a_nearest_game():
	var art = Make.filled_image(Color.BLUE, Vector2i(4, 4))
	art.fill_rect(Rect2i(1, 1, 2, 1), Color.RED)
	mark_at(Vector2(100.3, 60.6), {icon = ImageTexture.create_from_image(art), color = Color.WHITE, size = 0})
	var is_mixed = func(value): return value > 0 and value < 255
	check(Array((await capture(screen)).get_data()).any(is_mixed), "a smooth game's icon is not filtered")
	screen.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	var image = await capture(screen)
	check(not Array(image.get_data()).any(is_mixed), "the icon is blurred")
	check_equal(bright_box(image).size, Vector2(6, 3), "the size of two of its pixels")


func test_in_split_screen_each_view_has_its_own():
	var marker = mark_at(Vector3.ZERO)
	for x in [-2, 2]:
		var view = add(SubViewport.new(), {size = Vector2i(160, 180)}, add(SubViewportContainer.new(), {}, screen))
		var camera = add_camera_3d(view, {position = Vector3(x, 0, 5), cull_mask = 1 if x < 0 else 3})
		await frames(2)
		check_near((await marked(view)).get_center(), camera.unproject_position(Vector3.ZERO), 1.0, "the icon")
		check_near(marker.get_position_in(view), camera.unproject_position(Vector3.ZERO), 0.01, "its position")
		marker.visibility_layers = 2
		check_equal((await marked(view)).has_area(), x > 0, "whether it shows on another layer")


func test_markers_that_share_an_icon_take_one_draw_call():
	await frames(3)
	var none = canvas_draw_calls(screen)
	for index in 200:
		mark_at(Vector2(40 + index, 40 + index % 90), {color = Color.from_hsv(index / 200.0, 1, 1)})
	await frames(3)
	check_equal(canvas_draw_calls(screen) - none, 1, "the draw calls")


func test_a_parent_with_no_position_gets_one_warning():
	var marker = mark(self)
	await frames(2)
	check_equal([marker.get_setup_warnings().size(), marker.is_on_screen()], [1, false], "the warnings and its state")
	check_logged("Its parent has no position")


func test_the_last_one_may_go_with_its_level():
	var transition = add(ScreenFocusTransition.new(), {duration = 0.0}, screen)
	var level = add(Node2D.new(), {}, screen)
	var next = PackedScene.new()
	next.pack(level)
	# A scene is swapped at the start of a frame, where the markers have a step of their own to come.
	get_tree().process_frame.connect(level.free, CONNECT_ONE_SHOT)
	mark(level)
	await frames(3)
	level = add(Node2D.new(), {position = Vector2(50, 50)}, screen)
	mark(level)
	check_near((await marked()).get_center(), Vector2(50, 50), 1.0, "a later marker")
	check_equal(await transition.replace_scene(level, next), OK, "the change")
	check(not (await marked()).has_area(), "a marker is left")
