extends "sun_stage.gd"
## ProjectorDirectionalLight.get_light_at(), against what the camera sees.

## An answer is up to three frames old, and a wider view of the shadows takes one more.
const DELAY = 6


func runs_in():
	return ["headless", "drawn"]


func test_it_gives_the_picture_times_the_light_wherever_the_picture_has_scrolled_to():
	sun.light_color = Color(1, 0.8, 0.6)
	sun.light_energy = 2.0
	var whole = sun.light_color.srgb_to_linear() * Color(2, 2, 2)
	sun.source_texture = quarters([Color.RED, Color.GREEN, Color(0.5, 0.5, 0.5), Color.BLACK])
	sun.frame_size = Vector2(6, 4)
	sun.position = Vector3(1, 30, -1)
	if DisplayServer.get_name() == "headless":
		return check_near(sun.get_light_at(Vector3(2, 0, 0)), whole, 0.001, "a headless light")
	var expected = {
		Vector3(-1, 0, -2): Color.RED,
		Vector3(3, 5, -2): Color.GREEN,
		Vector3(-1, 0, 0): Color(0.5, 0.5, 0.5).srgb_to_linear(),
		Vector3(3, 0, 0): Color.BLACK,
		Vector3(5, 0, 0): Color.WHITE,
	}
	for point in expected:
		check_near(await _light_at(point), whole * expected[point], 0.02, "the light at %s" % point)
	sun.color_mode = sun.COLOR_GREY
	check_near(await _light_at(Vector3(3, 0, -2)), whole * Color(0.715, 0.715, 0.715), 0.02, "green as grey")

	sun.color_mode = sun.COLOR_FULL
	sun.light_color = Color.WHITE
	sun.light_energy = 1.0
	sun.source_texture = quarters([Color.RED, Color.GREEN, Color.BLUE, Color.BLACK])
	sun.frame_repeat = true
	sun.frame_scroll = Vector2(37, 23)
	await frames(3)
	sun.frame_scroll = Vector2.ZERO
	var image = await capture(screen, DELAY)
	var compared = 0
	for index in 100:
		var point = Vector3(index % 10 - 4.5, 0, index * 0.07 - 3.5)
		var seen = lit_at(image, point.x, point.z)
		var is_on_edge = [-0.3, 0.3].any(func(step): return lit_at(image, point.x + step, point.z + step) != seen)
		if not is_on_edge:
			compared += 1
			check_near(sun.get_light_at(point), seen, 0.05, "the scrolled light at %s" % point)
	check_between(compared, 20, 100, "the points that are clear of edges")


func test_it_knows_shadows_near_and_far_and_is_black_while_off():
	if DisplayServer.get_name() == "headless":
		sun.hide()
		return check_equal(sun.get_light_at(Vector3.ZERO), Color.BLACK, "a hidden light")
	sun.rotation_degrees.x = -45
	add_box(Vector3(4, 0.2, 4), Vector3(0, 10, 10))
	add_box(Vector3(4, 0.2, 4), Vector3(120, 3, 3))
	add_box(Vector3.ONE, Vector3(6, 0.5, 0))
	check_equal(await _light_at(Vector3.ZERO), Color.BLACK, "the light under a roof")
	check_equal(sun.get_light_at(Vector3(3, 0, 0)), Color.WHITE, "the light beside its shadow")
	check_equal(sun.get_light_at(Vector3(6, 0.5, 0)), Color.BLACK, "the light in a body")
	check_equal(sun.get_light_at(Vector3(6, 0.5, 0), 1.0), Color.WHITE, "the light on that body")
	check_equal(await _light_at(Vector3(120, 0, 0)), Color.BLACK, "the light under a far roof")
	check_equal(sun.get_light_at(Vector3(125, 0, 0)), Color.WHITE, "the light beside that")
	sun.shadow_opacity = 0.75
	check_near((await _light_at(Vector3.ZERO)).g, 0.25, 0.001, "the light in a pale shadow")
	sun.shadow_enabled = false
	check_equal(await _light_at(Vector3.ZERO), Color.WHITE, "the light with no shadows")
	sun.hide()
	check_equal(sun.get_light_at(Vector3.ZERO), Color.BLACK, "a hidden light")


func _light_at(point):
	sun.get_light_at(point)
	await frames(DELAY)
	return sun.get_light_at(point)
