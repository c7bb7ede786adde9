extends "res://tests/support/test_case.gd"
## A server has no pictures and no shadows, but it knows the frame.


func runs_in():
	return ["headless"]


func test_a_spot_light_has_a_white_picture():
	var light = add(ProjectorSpotLight.new(), {light_color = Color.RED, light_energy = 4.0, spot_range = 100.0})
	light.get_light_at(Vector3.ZERO)
	await frames(2)
	check_near(light.get_light_at(Vector3(0, 0, -2)), Color(2, 0, 0), 0.01, "the light ahead")
	check_equal(light.get_light_at(Vector3(2, 0, -2)), Color.BLACK, "the light beside the frame")
	check_near(light.get_picture_uv(Vector3(0, 0, -2)), Vector2(0.5, 0.5), 1e-5, "the UV ahead")
	light.hide()
	check_equal(light.get_light_at(Vector3(0, 0, -2)), Color.BLACK, "a hidden light")
	remove_child(light)
	check_equal(light.get_ray_direction(Vector2.ZERO), Vector3.ZERO, "a ray outside the tree")
	light.free()


func test_a_2d_light_has_a_white_picture():
	var light = add(ProjectorLight2D.new(), {color = Color.GREEN, source_texture = Make.filled_texture(Color.RED)})
	check_equal(light.get_light_at(Vector2(7, 3)), Color.GREEN, "the light inside")
	check_equal(light.get_light_at(Vector2(9, 3)), Color.BLACK, "the light outside")
