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
	var button = inspector_button("Refresh")
	editor.get_inspector().ensure_control_visible(button)
	await frames(2)
	await click(button)
	await until_wall_is(Color.GREEN, "the picture after Refresh")


func test_the_gizmo_ends_on_the_corners_of_the_frame():
	await open(save(room({spot_range = 1.0, light_energy = 0.0}), "room"))
	var light = scene.get_node("Light")
	await select(light)
	for size in [Vector2(64, 64), Vector2(64, 16)]:
		light.get_node("Card").size = size
		var across = size.normalized() * sin(deg_to_rad(light.spot_angle))
		var corner = light.transform * Vector3(across.x, across.y, -cos(deg_to_rad(light.spot_angle)))
		await until(_has_gizmo_at.bind(corner), "the gizmo of a %s picture" % size)


func _has_gizmo_at(point):
	var view = editor.get_editor_viewport_3d(0)
	var pixel = Vector2i(view.get_camera_3d().unproject_position(point))
	var image = view.get_texture().get_image()
	for index in 81:
		var color = image.get_pixelv(pixel + Vector2i(index % 9 - 4, floori(index / 9.0) - 4))
		if color.s > 0.4 and absf(color.h - 0.23) < 0.02:
			return true
	return false
