extends "res://tests/focus/focus_case.gd"

var screen


func before():
	screen = add_screen()
	add_backdrop(screen)


func test_follows_motion_from_process_and_tweens():
	var marker = add_marker(screen, Vector2(60, 60))
	add_crosshair(screen, marker)
	var driver = drive(func(frame): marker.position += Vector2(7.3, 3.1 * (frame % 2)))
	check(await check_locked(screen, "_process", 5) > 20, "the marker moves")
	driver.free()
	create_tween().tween_method(func(_value): marker.position.x += 9.0, 0, 1, 100)
	check(await check_locked(screen, "tween", 5) > 20, "the marker is tweened")


func test_cameras_that_smooth_zoom_turn_and_switch():
	var marker = add_marker(screen, Vector2(510, 300))
	add_crosshair(screen, marker)
	var smooth = {position_smoothing_enabled = true, rotation_smoothing_enabled = true, ignore_rotation = false}
	var camera = add(Camera2D.new(), smooth.merged({position = Vector2(500, 300), zoom = Vector2(1.5, 1.5)}), screen)
	var other = add(Camera2D.new(), {position = Vector2(560, 270), zoom = Vector2(0.8, 0.6)}, screen)
	await frames()
	camera.position += Vector2(30, -15)
	camera.rotation = 0.5
	create_tween().tween_method(func(_value): camera.zoom *= 1.03, 0, 1, 100)
	# Smoothing goes by the clock, so very quick frames would hardly move the camera.
	Engine.max_fps = 60
	check(await check_locked(screen, "smoothing", 6) > 1, "the camera moves")
	Engine.max_fps = 0
	other.make_current()
	await check_locked(screen, "switch", 2)


func test_canvas_layers_that_follow_the_viewport():
	add(Camera2D.new(), {position = Vector2(130, 70), zoom = Vector2(1.3, 1.3)}, screen)
	var layer = add(CanvasLayer.new(), {offset = Vector2(20, -10), rotation = 0.2, scale = Vector2(1.2, 0.9)}, screen)
	add_crosshair(layer, add_marker(layer, Vector2(120, 70)))
	await check_locked(screen, "fixed layer")
	layer.follow_viewport_enabled = true
	for scale in [1.0, 0.6, 1.4]:
		layer.follow_viewport_scale = scale
		await check_locked(screen, "follow scale %s" % scale)


func test_parallax_repeats():
	var camera = add(Camera2D.new(), {}, screen)
	var layer = add(Parallax2D.new(), {scroll_scale = Vector2(0.5, 1), repeat_size = Vector2(290, 0)}, screen)
	layer.repeat_times = 3
	add_crosshair(screen, add_marker(layer, Vector2(100, 10)))
	for x in [300, 420, 1100, 1900, -560, -1300]:
		camera.position.x = x
		await check_locked(screen, "camera at %d" % x, 2)


func test_a_control_by_its_centre_with_snapping():
	var panel = add(Control.new(), {position = Vector2(20.4, 10.4), scale = Vector2(3, 3)}, screen)
	var marker = add(
		ColorRect.new(), {color = Color.RED, position = Vector2(30.45, 20.55), size = Vector2(6, 2)}, panel
	)
	add_crosshair(screen, marker)
	await check_locked(screen, "snapped")
	marker.rotation = 0.4
	await check_locked(screen, "turned")


func test_transform_snapping_under_a_zoom():
	screen.snap_2d_transforms_to_pixel = true
	add(Camera2D.new(), {zoom = Vector2(5, 5), position = Vector2(0.3, 0.2)}, screen)
	var marker = add_marker(add(Node2D.new(), {position = Vector2(0.4, 0.4)}, screen), Vector2.ZERO, 1.0)
	add_crosshair(screen, marker)
	drive(func(_frame): marker.position += Vector2(0.7, 0.3))
	await check_locked(screen, "snapped", 5)


func test_pixel_art_in_scaled_and_nested_containers():
	var outer = add(SubViewportContainer.new(), {position = Vector2(10, 6), size = Vector2(300, 168)}, screen)
	outer.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	var game = add(SubViewport.new(), {transparent_bg = true}, outer)
	outer.stretch = true
	outer.stretch_shrink = 4
	var marker = add_marker(game, Vector2(20, 15), 1.0)
	var focus = add_crosshair(screen, marker)
	await frames(2)
	var driver = drive(func(_frame): marker.position += Vector2(1.3, 0.7))
	await check_locked(screen, "shrunk", 5)
	driver.free()
	marker.hide()

	outer.stretch_shrink = 1
	var inner = add(
		SubViewportContainer.new(), {position = Vector2(40, 20), scale = Vector2(2, 2), rotation = 0.1}, game
	)
	var override = {size = Vector2i(100, 60), size_2d_override = Vector2i(400, 180), size_2d_override_stretch = true}
	var nested = add(SubViewport.new(), override.merged({transparent_bg = true}), inner)
	focus.target = add_marker(nested, Vector2(220, 99), 12.0)
	await frames()
	await check_locked(screen, "nested")


func test_inside_a_viewport_with_a_size_override():
	screen.size_2d_override = Vector2i(960, 400)
	screen.size_2d_override_stretch = true
	add_crosshair(screen, add_marker(screen, Vector2(700, 150), 12.0))
	await check_locked(screen, "override")


func test_split_screen_follows_through_each_camera():
	var marker = add_marker(screen, Vector2(100, 100))
	var second = add_screen(Vector2i(200, 180), {world_2d = screen.world_2d})
	add_backdrop(second)
	add(Camera2D.new(), {position = Vector2(130, 80), zoom = Vector2(1.5, 1.5)}, second)
	add_crosshair(screen, marker)
	add_crosshair(second, marker)
	await check_locked(screen, "first player")
	await check_locked(second, "second player")


func test_3d_with_each_projection():
	var space = add_screen(Vector2i(320, 180), {size_2d_override = Vector2i(200, 200), size_2d_override_stretch = true})
	var camera = add_camera_3d(space, {rotation = Vector3(0.1, 0.2, 0.3), h_offset = 0.3, size = 6.0})
	var marker = add_marker_3d(space, Vector3(0.4, 0.8, 0))
	add_crosshair(space, marker)
	create_tween().tween_method(func(_value): marker.position.x -= 0.15, 0, 1, 100)
	for keep in [Camera3D.KEEP_HEIGHT, Camera3D.KEEP_WIDTH]:
		for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL, Camera3D.PROJECTION_FRUSTUM]:
			camera.size = 0.07 if projection == Camera3D.PROJECTION_FRUSTUM else 6.0
			camera.frustum_offset = Vector2(-0.01, 0.004)
			camera.keep_aspect = keep
			camera.projection = projection
			await check_locked(space, "projection %d keeping %d" % [projection, keep], 2)


func test_offsets_are_in_the_targets_own_space():
	var body = add(Node2D.new(), {position = Vector2(150, 90), rotation = 1.0, scale = Vector2(2, 2)}, screen)
	add_marker(body, Vector2(15, 5), 2.0)
	add_crosshair(screen, body, {offset = Vector2(15, 5)})
	await check_locked(screen, "2D")
	var space = add_screen()
	add_camera_3d(space)
	var character = add(Node3D.new(), {rotation = Vector3(0, 0, 0.5)}, space)
	add_marker_3d(character, Vector3.UP)
	add_crosshair(space, character, {offset_3d = Vector3.UP})
	await check_locked(space, "3D")


func test_the_mouse_and_a_finger():
	add_crosshair(screen, null, {follow_mouse = true})
	await frames(2)
	var hand = Hand.new(screen)
	await hand.move(Vector2(70, 120))
	check_near(find_crosshair(await capture(screen)), Vector2(70, 120), 0.1, "the crosshair on the mouse")
	await hand.swipe(Vector2(200, 60), Vector2(250, 40))
	check_near(find_crosshair(await capture(screen)), Vector2(250, 40), 0.1, "the crosshair on a finger")


func test_a_control_in_an_embedded_window():
	screen.gui_embed_subwindows = true
	var popup = {position = Vector2i(90, 40), size = Vector2i(120, 90), borderless = true, unfocusable = true}
	var window = add(Window.new(), popup, screen)
	add_backdrop(window)
	add_crosshair(
		screen, add(ColorRect.new(), {color = Color.RED, position = Vector2(70, 30), size = Vector2(8, 8)}, window)
	)
	await frames()
	await check_locked(screen, "embedded")
