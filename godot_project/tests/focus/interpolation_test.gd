extends "res://tests/focus/focus_case.gd"

var screen


func before():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	Engine.max_fps = 45
	screen = add_screen()


func after():
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60
	Engine.max_fps = 0


## The first tick after a target is set is the first whose start the controller has seen.
func settle():
	await frames(2)
	await get_tree().physics_frame


## Checks every frame until the marker has travelled `distance`, however fast the frames come.
func check_locked_for(distance, what):
	var travelled = 0.0
	for batch in 40:
		travelled += await check_locked(screen, what, 10)
		if travelled > distance or not failures.is_empty():
			return
	check(false, "%s: the marker does not move" % what)


func test_2d_under_a_turning_parent_and_a_camera():
	add_backdrop(screen)
	var camera = add(Camera2D.new(), {process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS}, screen)
	var wheel = add(Node2D.new(), {}, screen)
	var marker = add_marker(wheel, Vector2(40, 0))
	add_crosshair(screen, marker)
	var step = func(tick):
		wheel.rotation += 0.7
		marker.position.x = 30 + 20 * (tick % 2)
		camera.position.x = 25 * (tick % 3)
	drive(step, true)
	await settle()
	await check_locked_for(40, "turning")


func test_2d_teleports():
	add_backdrop(screen)
	var body = add(Node2D.new(), {position = Vector2(80, 90)}, screen)
	var marker = add_marker(body, Vector2.ZERO)
	add_crosshair(screen, marker)
	var step = func(tick):
		body.position.x = 60 + 83 * tick % 200
		marker.position.y = 30 * (tick % 2)
		(body if tick % 3 else marker).reset_physics_interpolation()
	drive(step, true)
	await settle()
	await check_locked_for(60, "teleporting")


func test_a_rigid_body():
	if ProjectSettings.get_setting("physics/2d/physics_engine") == "Dummy":
		return skip("this engine has no physics")
	add_backdrop(screen)
	var properties = {position = Vector2(160, 90), gravity_scale = 0, can_sleep = false}
	var body = add(ClassDB.instantiate("RigidBody2D"), properties, screen)
	add(ClassDB.instantiate("CollisionShape2D"), {shape = ClassDB.instantiate("CircleShape2D")}, body)
	add_crosshair(screen, add_marker(body, Vector2(10, 0)))
	drive(func(tick): body.linear_velocity = Vector2.from_angle(tick * 0.9) * 200, true)
	await settle()
	await check_locked_for(30, "simulated")


func test_motion_from_any_source_at_any_tick_rate():
	add_backdrop(screen)
	var marker = add_marker(screen, Vector2(160, 90))
	var step = func(): marker.position.x = 100 + fmod(marker.position.x - 90, 120)
	# Connected before the controller has seen the target.
	var sources = [get_tree().physics_frame, RenderingServer.frame_post_draw]
	for source in sources:
		for rate in [13, 200]:
			Engine.physics_ticks_per_second = rate
			source.connect(step)
			var focus = add_crosshair(screen, marker)
			await settle()
			await check_locked_for(30, "%s at %d" % [source.get_name(), rate])
			source.disconnect(step)
			focus.free()


func test_3d_under_a_turning_parent_with_teleports():
	var camera = add_camera_3d(screen)
	var wheel = add(Node3D.new(), {}, screen)
	add_crosshair(screen, add_marker_3d(wheel, Vector3(1.5, 0, 0)))
	var step = func(tick):
		wheel.rotation.z += 0.7
		camera.position.x = 0.5 * (tick % 3)
		if tick % 3 == 0:
			wheel.reset_physics_interpolation()
	drive(step, true)
	await settle()
	await check_locked_for(40, "turning")


func test_leaves_no_trace_in_the_target():
	var marker = add_marker(screen, Vector2.ZERO)
	var focus = add_crosshair(screen, marker)
	await settle()
	var copy = marker.duplicate()
	check_equal(marker.get_child_count() + copy.get_child_count(true), 0, "the children that show or are copied")
	copy.free()
	focus.free()
	await frames(2)
	check_equal(marker.get_child_count(true), 0, "the children that are left")
