extends "res://tests/editor/editor_case.gd"


func test_is_live_and_idles_without_its_preview():
	await open(save(room(), "room"))
	var light = scene.get_node("Light")
	var paint = scene.get_node("Light/Card/Paint")
	for backend in [ProjectorSpotLight.BACKEND_AUTO, ProjectorSpotLight.BACKEND_DIRECT]:
		light.backend = backend
		for color in [Color.GREEN, Color.RED]:
			paint.color = color
			await until_wall_is(color, "the live picture of back end %d" % light.get_active_backend())
	light.backend = ProjectorSpotLight.BACKEND_AUTO
	var expects_in_place = renderer() != "gl_compatibility"
	check_equal(light.is_updated_in_place(), expects_in_place, "in place")
	light.editor_preview = false
	light.beam_enabled = true
	light.beam_density = 0.01
	await until_idle("an idle editor")
	paint.color = Color.GREEN
	await until_idle("an idle editor after a change")
	check_equal(wall_color(), Color.RED, "the still")
	light.editor_preview = true
	await until_wall_is(Color.GREEN, "the preview to resume")


func test_the_refresh_button_redraws_a_manual_picture():
	await open(save(room({refresh_mode = ProjectorSpotLight.REFRESH_MANUAL}), "room"))
	await select(scene.get_node("Light"))
	await until_wall_is(Color.RED, "the first picture")
	scene.get_node("Light/Card/Paint").color = Color.GREEN
	await until_idle("an idle editor")
	check_equal(wall_color(), Color.RED, "the picture before Refresh")
	await _press_refresh()
	await until_wall_is(Color.GREEN, "the picture after Refresh")


func test_a_content_scene_that_was_edited_and_saved_shows():
	var inner_path = save(_sheet(), "inner")
	var outer = Control.new()
	put(load(inner_path).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "Inner", outer)
	var paths = [save(outer, "outer"), inner_path]
	var properties = {content_scene = load(paths[0]), content_size = Vector2i(64, 64)}
	var room_path = save(room(properties.merged({refresh_mode = ProjectorSpotLight.REFRESH_MANUAL})), "room")
	await open(room_path)
	await until_wall_is(Color.RED, "the first picture")

	await open(paths[1])
	scene.color = Color.GREEN
	editor.save_scene_as(paths[1], false)
	await open(room_path)
	await select(scene.get_node("Light"))
	await _press_refresh()
	await until_wall_is(Color.GREEN, "a change in a scene inside the content, after Refresh")

	await open(paths[0])
	put(_sheet(), "Cover", scene, {color = Color.BLUE})
	editor.save_scene_as(paths[0], false)
	await open(room_path)
	await until_wall_is(Color.BLUE, "a change in the content itself, with no Refresh")


func test_a_content_scenes_autoplay_runs_and_leaves_its_resources_alone():
	var sheet = _sheet()
	sheet.material = CanvasItemMaterial.new()
	var animation = Animation.new()
	animation.loop_mode = Animation.LOOP_LINEAR
	for key in [[".:color", Color.GREEN], [".:material:light_mode", CanvasItemMaterial.LIGHT_MODE_UNSHADED]]:
		var track = animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, key[0])
		animation.track_insert_key(track, 0.0, key[1])
	var library = AnimationLibrary.new()
	library.add_animation("turn_green", animation)
	var player = AnimationPlayer.new()
	player.add_animation_library("", library)
	put(player, "Player", sheet, {autoplay = "turn_green"})
	var content = load(save(sheet, "animated"))
	await open(save(room({content_scene = content, content_size = Vector2i(64, 64)}), "room"))
	await until_wall_is(Color.GREEN, "the animation")
	var copy = content.instantiate()
	check_equal(copy.material.light_mode, CanvasItemMaterial.LIGHT_MODE_NORMAL, "the scene's own material")
	copy.free()
	scene.get_node("Light").editor_preview = false
	await until_idle("an idle editor")


func test_only_a_newly_added_light_is_brightened():
	await open(save(room({light_energy = 1.0}), "room"))
	await select(scene.get_node("Light"))
	await press("scene_tree/duplicate")
	await select(scene)
	await press("scene_tree/add_child_node")
	var dialog = find_all("CreateDialog").filter(func(window): return window.visible).pop_back()
	var search = find_all("LineEdit", dialog).filter(func(edit): return edit.is_visible_in_tree())[0]
	search.text = "ProjectorSpotLight"
	search.text_changed.emit(search.text)
	await frames(2)
	dialog.get_ok_button().pressed.emit()
	await frames(2)
	var energies = scene.find_children("*", "ProjectorSpotLight").map(func(light): return light.light_energy)
	check_equal(energies, [1.0, 1.0, 8.0], "the energies of a saved light, its copy and a new one")


func test_a_video_plays_in_silence():
	if lacks("VideoStreamTheora"):
		return
	await open(save(room({source_video = load("res://tests/projector/red_then_blue.ogv")}), "room"))
	await until_wall_is(Color.BLUE, "the clip's second half")
	check_equal(scene.get_node("Light").get_video_player().volume, 0.0, "the volume")
	scene.get_node("Light").editor_preview = false
	await until_idle("an idle editor")


func test_the_2d_light_is_live_and_refreshes():
	var root = board()
	put(CanvasModulate.new(), "Night", root, {color = Color.BLACK})
	var lamp = put(ProjectorLight2D.new(), "Lamp", root, {position = Vector2(200, 200)})
	put(_sheet(), "Paint", put(SubViewport.new(), "Card", lamp, {size = Vector2i(64, 64)}))
	await open(save(root, "board"))
	lamp = scene.get_node("Lamp")
	for color in [Color.GREEN, Color.RED]:
		lamp.get_node("Card/Paint").color = color
		await until_canvas_is(Vector2(220, 180), color, "the live picture")
	check_equal(lamp.get_setup_warnings().size(), 0, "warnings")
	lamp.refresh_mode = ProjectorLight2D.REFRESH_MANUAL
	await select(lamp)
	check(field("texture") == null, "the light's own texture is shown")
	await until_idle("an idle editor")
	lamp.get_node("Card/Paint").color = Color.BLUE
	await _press_refresh()
	await until_canvas_is(Vector2(220, 180), Color.BLUE, "the picture after Refresh")


func _sheet():
	var sheet = ColorRect.new()
	sheet.color = Color.RED
	sheet.size = Vector2(64, 64)
	return sheet


func _press_refresh():
	var button = inspector_button("Refresh")
	editor.get_inspector().ensure_control_visible(button)
	await frames(2)
	await click(button)


func test_the_gizmo_ends_on_the_corners_of_the_frame():
	await open(save(room({spot_range = 1.0, light_energy = 0.0}), "room"))
	var light = scene.get_node("Light")
	await select(light)
	for size in [Vector2(64, 64), Vector2(64, 16)]:
		light.get_node("Card").size = size
		var across = size.normalized() * sin(deg_to_rad(light.spot_angle))
		var depth = -cos(deg_to_rad(light.spot_angle))
		var corner = light.transform * Vector3(across.x, across.y, depth)
		# The corner itself is under its handle.
		for point in [light.position.lerp(corner, 0.7), corner.lerp(light.transform * Vector3(0, across.y, depth), 0.5)]:
			await until(has_gizmo_at.bind(point), "the gizmo of a %s picture" % size)
	light.spot_range = 4.0
	var top = Vector2(64, 16).normalized().y * tan(deg_to_rad(light.spot_angle))
	await until(has_gizmo_at.bind(light.transform * Vector3(0, top * 1.4, -1)), "the roof that shows which way is up")


func test_a_preset_sets_the_light_up_in_one_step_of_undo():
	await open(save(room({editor_preview = false, visible = false}), "room"))
	var light = scene.get_node("Light")
	await select(light)
	var menu = inspector_button("Use Preset...").get_popup()
	var look = func(): return [light.frame_shape, light.beam_enabled, light.film_stock != null, light.bounce_energy > 0]
	menu.index_pressed.emit(0)
	check_equal(look.call(), [light.FRAME_RECTANGLE, true, true, true], "the cinema")
	menu.index_pressed.emit(2)
	check_equal(look.call(), [light.FRAME_ROUND, true, false, true], "the torch")
	for step in 2:
		history().undo()
	check_equal(look.call() + [light.light_energy], [light.FRAME_RECTANGLE, false, false, false, 2.0], "after undo")


func test_a_preset_leaves_the_aim_alone():
	await open(save(room({editor_preview = false, visible = false, spot_angle = 12.0, spot_range = 33.0}), "room"))
	var light = scene.get_node("Light")
	await select(light)
	inspector_button("Use Preset...").get_popup().index_pressed.emit(0)
	check_equal([light.spot_angle, light.spot_range, light.frame_aspect], [12.0, 33.0, 0.0], "the aim")


func test_a_corner_is_dragged_to_a_point_of_the_wall_and_undone():
	await open(save(room({editor_preview = false}), "room"))
	var light = scene.get_node("Light")
	await select(light)
	var plain = light.frame_corners
	var view = editor.get_editor_viewport_3d(0)
	var in_window = func(point): return view.get_parent().global_position + view.get_camera_3d().unproject_position(point)
	var corner = func(): return Plane.PLANE_XY.intersects_ray(light.position, light.get_ray_direction(Vector2.RIGHT))
	var goal = Vector3(1.2, 1.1, 0)
	await Hand.new(get_tree().root).drag(in_window.call(corner.call()), in_window.call(goal))
	check_near(corner.call(), goal, 0.02, "the corner")
	check_equal(light.frame_corners[3], plain[3], "another corner")
	history().undo()
	check_equal(light.frame_corners, plain, "the corners after undo")
	history().redo()
	check_near(corner.call(), goal, 0.02, "the corner after redo")
