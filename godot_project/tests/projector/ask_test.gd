extends "res://tests/projector/stage.gd"
## What a game can ask a spot light.

const LEFT = Vector2(0.25, 0.5)
const RIGHT = Vector2(0.75, 0.5)


## The answer in a script's `_process`, three frames after a change that was made there.
func _asked(point, radius = 0.0):
	light.get_light_at(point)
	for frame in 4:
		await get_tree().process_frame
	return light.get_light_at(point, radius)


func _hue(color):
	return hue_of(color.linear_to_srgb())


func test_a_uv_leads_to_where_it_is_drawn():
	paint.color = Color.BLUE
	var uv = Vector2(0.25, 0.3)
	add_patch(Rect2(uv - Vector2(0.04, 0.08), Vector2(0.08, 0.16)), Color.RED)
	var panel = add_box(Vector3(3, 2, 0.1), Vector3(-0.5, 0, -0.049))
	var steps = [
		{frame_flip_h = true},
		{frame_aspect = 1.0},
		{frame_aspect = 1.6, frame_fit = ProjectorSpotLight.FIT_FILL, frame_flip_v = true},
		{frame_keystone = Vector2(0.6, -0.4)},
		{frame_corners = [Vector2(0.3, 0), Vector2(1.2, -0.1), Vector2(1.1, 1), Vector2(0.2, 0.8)]},
		{position = Vector3(2, 1, 3), scale = Vector3(2, 2, 2), frame_screen = panel},
	]
	for step in steps:
		for property in step:
			light.set(property, step[property])
		var point = Plane.PLANE_XY.intersects_ray(light.position, light.get_ray_direction(uv))
		check_near(light.get_picture_uv(point), uv, 1e-3, "the UV after %s" % step)
		check_hue(seen_at(await picture(), point), Color.RED, "the wall after %s" % step)
		check_equal(_hue(await _asked(point)), Color.RED, "the light after %s" % step)
	check_equal(light.get_picture_uv(Vector3(5, 2, 9)), Vector2.INF, "the UV behind the light")


func test_the_light_is_what_a_white_wall_shows():
	paint.color = Color(0.9, 0.6, 0.3)
	light.light_color = Color(0.8, 1.0, 0.9)
	light.spot_range = 7.0
	for backend in back_ends():
		light.backend = backend
		for uv in [MIDDLE, Vector2(0.1, 0.2)]:
			var point = on_wall(uv)
			var facing = point.direction_to(light.position).z
			var shown = seen_at(await picture(), point).srgb_to_linear()
			check_near(Color(await _asked(point) * facing, 1), shown, 0.025, "the light at %s" % uv)


func test_it_is_black_outside_in_shadow_and_while_off():
	var box = add_box(Vector3(0.4, 0.4, 0.4), on_wall(LEFT).lerp(light.position, 0.5))
	add_box(Vector3(0.4, 0.4, 0.4), on_wall(RIGHT).lerp(light.position, 0.5)).cast_shadow = 0
	for backend in back_ends():
		light.backend = backend
		await frames(4)
		check_equal(_hue(await _asked(on_wall(RIGHT))), Color.WHITE, "behind a box that casts no shadow")
		for point in [on_wall(LEFT), on_wall(Vector2(1.02, 0.5)), Vector3(0, 0, -0.3), Vector3(0, 0, 5), box.position]:
			check_equal(light.get_light_at(point), Color.BLACK, "the light at %s" % point)
		check_equal(_hue(light.get_light_at(box.position, 0.3)), Color.WHITE, "the light on a body with a radius")
		check_equal(light.get_light_at(on_wall(LEFT), 0.3), Color.BLACK, "a body in another's shadow")
		light.hide()
		check_equal(light.get_light_at(on_wall(RIGHT)), Color.BLACK, "a hidden light")
		await frames(5)
		light.show()
		check_equal(_hue(light.get_light_at(on_wall(RIGHT))), Color.WHITE, "a light that has just blinked")


func test_a_floor_that_the_light_grazes_has_no_false_shadows():
	add_box(Vector3(20, 0.2, 20), Vector3(0, -0.4, 0))
	await _asked(Vector3.ZERO)
	for step in 40:
		var point = Vector3(sin(step) * 0.5, -0.3, step * 0.06)
		check(light.get_light_at(point).v > 0.1, "the floor is dark at %s" % point)


func test_it_is_three_frames_old_at_most_with_no_camera_too():
	var box = add_box(Vector3(0.4, 0.4, 0.4), Vector3(9, 0, 2))
	await _asked(Vector3.ZERO)
	for is_seen in [true, false]:
		camera.rotation.y = 0.0 if is_seen else PI
		camera.position.z = 6.0 if is_seen else 60.0
		for step in [[Color.RED, 9, Color.RED], [Color.GREEN, 0, Color.BLACK], [Color.BLUE, 9, Color.BLUE]]:
			paint.color = step[0]
			box.position.x = step[1]
			for frame in 3:
				await get_tree().process_frame
			check_equal(_hue(light.get_light_at(Vector3.ZERO)), step[2], "the light, seen: %s," % is_seen)


func test_a_manual_picture_answers_as_it_shows():
	light.refresh_mode = MANUAL
	paint.color = Color.RED
	await _asked(Vector3.ZERO)
	paint.color = Color.GREEN
	check_equal(_hue(await _asked(Vector3.ZERO)), Color.RED, "the light before a refresh")
	light.refresh()
	check_equal(_hue(await _asked(Vector3.ZERO)), Color.GREEN, "the light after it")
	light.position.x = 5.0
	check_equal(_hue(await _asked(Vector3(5, 0, 0))), Color.GREEN, "the light after a move")


func test_asking_draws_nothing_before_the_first_call_and_changes_no_picture():
	add_box(Vector3(0.4, 0.4, 0.4), Vector3(0.3, 0, 2))
	light.backend = DIRECT
	light.direct_shading = ProjectorSpotLight.SHADING_MATTE
	var plain = await picture(4)
	var calls = draw_calls()
	light.get_picture_uv(Vector3.ZERO)
	await frames(2)
	check_equal(draw_calls(), calls, "the draw calls after get_picture_uv()")
	await _asked(Vector3.ZERO)
	check_equal(largest_difference(await picture(), plain), 0.0, "the change in the picture")
	check(draw_calls() > calls, "asking draws something")
