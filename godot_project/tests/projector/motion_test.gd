extends "res://tests/projector/stage.gd"
## The picture stays with the light's parent, and with any camera's projection.


func after():
	super()
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	Engine.max_fps = 0


func _middle_of(image, hue, row):
	var columns = range(image.get_width()).filter(func(x): return hue_of(image.get_pixel(x, row)) == hue)
	return (columns[0] + columns[-1]) / 2.0 if columns else NAN


func test_it_keeps_up_with_a_mesh_under_physics_interpolation():
	get_tree().physics_interpolation = true
	# Or the engine leaves what is already in the tree at the origin.
	camera.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	wall.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	wall.position.z -= 0.001
	Engine.physics_ticks_per_second = 10
	Engine.max_fps = 45
	var carrier = add(Node3D.new(), {}, screen)
	var marker = add_box(Vector3(0.4, 0.4, 0.01), Vector3(0, 1.5, 0.01), Color.RED)
	var red = StandardMaterial3D.new()
	red.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	red.albedo_color = Color.RED
	marker.material_override = red
	marker.reparent(carrier)
	light.reparent(carrier)
	light.spot_angle = 8.0
	var step = func():
		carrier.position.x = fmod(carrier.position.x + 2.3, 3.0) - 1.5
		if Engine.get_physics_frames() % 3 == 0:
			carrier.reset_physics_interpolation()
	get_tree().physics_frame.connect(step)
	for backend in back_ends():
		light.backend = backend
		await frames(3)
		await get_tree().physics_frame
		await get_tree().physics_frame
		var last_tick = Engine.get_physics_frames() + 4
		while Engine.get_physics_frames() < last_tick and failures.is_empty():
			var image = await picture(1)
			var row = camera.unproject_position(Vector3(0, 1.5, 0)).y
			check_near(_middle_of(image, Color.WHITE, 60), _middle_of(image, Color.RED, row), 1.5, "back end %d" % backend)
	get_tree().physics_frame.disconnect(step)


func test_a_frustum_camera_that_keeps_its_width_sees_the_whole_picture():
	screen.size = Vector2i(80, 160)
	camera.keep_aspect = Camera3D.KEEP_WIDTH
	camera.set_frustum(0.5, Vector2.ZERO, 1.0, 50.0)
	light.spot_angle = 6.0
	# Inside the view, and outside what the camera's own getters take for it.
	light.position.y = 2.5
	for backend in back_ends():
		light.backend = backend
		var lit = lit_rect(await picture(3))
		check_near(Rect2(lit).get_center(), Vector2(40, 80 - 2.5 * 80 / 3.0), 1.5, "back end %d: the picture" % backend)
		check_near(lit.size.x, 20, 2, "its width")
