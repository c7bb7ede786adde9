extends "res://tests/projector/stage.gd"
## Fitting the picture to a screen, and pinning its corners.

const SIZE = Vector2(2.4, 1.2)
const QUARTERS = {
	Vector2(0, 0): Color.RED, Vector2(1, 0): Color.GREEN, Vector2(0, 1): Color.BLUE, Vector2(1, 1): Color.YELLOW
}


func _paint_quarters():
	for quarter in QUARTERS:
		add_patch(Rect2(quarter / 2.0, MIDDLE), QUARTERS[quarter])


## A panel whose face is all but flush with the wall, so that light which misses it shows beside it.
func _add_panel(size = SIZE):
	return add_box(Vector3(size.x, size.y, 0.1), Vector3(0, 0, -0.049))


## Each pixel is then a centimetre of the wall.
func _look_closely():
	screen.size = Vector2i(280, 160)
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 1.6


func _check_fills(image, size, what):
	var half = image.get_pixelv(screen.size / 2 + Vector2i(9, 9)).srgb_to_linear().v / 2.0
	var lit = lit_rect(image, Color(half, half, half).linear_to_srgb().v)
	var wanted = Rect2(Vector2(screen.size) / 2.0 - size * 50.0, size * 100.0)
	check_near(Vector2(lit.position), wanted.position, 1.42, "the top left %s, in cm," % what)
	check_near(Vector2(lit.end), wanted.end, 1.42, "the bottom right %s, in cm," % what)
	for quarter in QUARTERS:
		var corner = (quarter * 2.0 - Vector2.ONE) * (size * 50.0 - Vector2(3, 3))
		check(image.get_pixelv(wanted.get_center() + corner).v > 0.1, "corner %s %s is dark" % [quarter, what])


func test_the_picture_fills_a_screen_from_anywhere_in_front():
	_look_closely()
	_paint_quarters()
	light.frame_screen = _add_panel()
	light.frame_softness = 0.0
	for backend in back_ends():
		light.backend = backend
		for place in [Vector3(2, 0, 3), Vector3(-3, 2, 2.5), Vector3(0.5, -1, 1.2)]:
			light.transform = Transform3D(Basis(Vector3.BACK, place.x), place)
			var image = await picture()
			_check_fills(image, SIZE, "from %s" % place)
			for quarter in QUARTERS:
				var beside_middle = Vector2(screen.size) / 2.0 + (quarter - MIDDLE) * 5.0
				check_hue(image.get_pixelv(beside_middle), QUARTERS[quarter], "2 cm from the middle, from %s" % place)
			check_equal([light.position, light.spot_angle], [place, 30.0], "the light's own place and angle")


func test_a_slanted_screen_is_lit_evenly():
	light.frame_screen = _add_panel()
	light.position = Vector3(2.5, 1, 2.5)
	for backend in back_ends():
		light.backend = backend
		var image = await picture()
		var ratio = brightness(seen_at(image, Vector3(1, 0.4, 0))) / brightness(seen_at(image, Vector3(-1, -0.4, 0)))
		check_between(ratio, 0.9, 1.1, "the near corner's light over the far one's")


func test_it_follows_a_screen_that_moves_and_turns():
	_paint_quarters()
	var panel = _add_panel()
	light.frame_screen = panel
	light.refresh_mode = MANUAL
	for backend in back_ends():
		light.backend = backend
		for turn in [0.5, -2.0]:
			panel.transform = Transform3D(Basis.from_euler(Vector3(0.2, 0.3, turn)), Vector3(turn * 0.4, 0.3, 1))
			var image = await picture()
			for quarter in QUARTERS:
				var point = panel.transform * Vector3(quarter.x * 2.0 - 1.0, 0.45 - quarter.y * 0.9, 0.05)
				check_hue(seen_at(image, point), QUARTERS[quarter], "corner %s, turned by %s" % [quarter, turn])


func test_fit_settles_another_aspect_on_a_sprite():
	_look_closely()
	var texture = Make.filled_texture(Color.WHITE, Vector2i(120, 120))
	var sprite = add(Sprite3D.new(), {texture = texture, position = Vector3(0, 0, 0.002), shaded = true}, screen)
	sprite.alpha_cut = SpriteBase3D.ALPHA_CUT_DISCARD
	light.frame_screen = sprite
	light.frame_softness = 0.0
	light.position.x = 2.0
	_check_fills(await picture(), Vector2(1.2, 0.6), "when fitted")
	light.frame_fit = ProjectorSpotLight.FIT_FILL
	_check_fills(await picture(), Vector2(1.2, 1.2), "when filled")
	sprite.shaded = false
	await picture()
	check_logged("turn Shaded on")


func test_a_screen_that_can_take_no_picture_gets_one_warning_and_the_plain_frame():
	var plain = lit_rect(await picture())
	for fault in ["behind the light", "edge-on", "been freed"]:
		light.free()
		var panel = _add_panel(Vector2.ONE)
		panel.hide()
		light = add_light({source_viewport = card, frame_screen = panel})
		if fault == "been freed":
			panel.free()
		elif fault == "edge-on":
			panel.rotation_degrees.y = 90
		else:
			panel.position.z = 5
		check_equal(lit_rect(await picture(4)), plain, "the frame for a screen that is " + fault)
		check_logged(fault)
		check(fault in "".join(light.get_setup_warnings()), "the editor's warning says " + fault)


func test_corners_are_pinned_also_outside_the_frame():
	_paint_quarters()
	camera.position.z = 9
	var pins = [Vector2(0.6, -0.5), Vector2(1.4, -0.2), Vector2(1.5, 0.9), Vector2(0.7, 0.6)]
	light.frame_corners = pins
	for backend in back_ends():
		light.backend = backend
		var image = await picture()
		for index in 4:
			var quarter = [Vector2(0, 0), Vector2(1, 0), Vector2(1, 1), Vector2(0, 1)][index]
			var inwards = (pins[(index + 2) % 4] - pins[index]) * 0.07
			check_hue(color_at(image, pins[index] + inwards), QUARTERS[quarter], "inside pin %d" % index)
			check_hue(color_at(image, pins[index] - inwards), Color.BLACK, "outside pin %d" % index)


func test_bad_corners_get_one_warning_and_the_plain_frame():
	var plain = lit_rect(await picture())
	var cases = {"cross": [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE], "four points": [Vector2.ZERO]}
	for fault in cases:
		light.free()
		light = add_light({source_viewport = card, frame_corners = cases[fault]})
		check_equal(lit_rect(await picture(4)), plain, "the frame")
		check_logged(fault)


func test_the_beam_and_shadows_follow_the_frame():
	var panel = _add_panel(Vector2(1.2, 0.6))
	panel.position.x = 2.2
	light.frame_screen = panel
	add_box(Vector3(0.15, 1, 0.05), Vector3(1.1, 0, 2))
	for backend in back_ends():
		light.backend = backend
		light.beam_enabled = false
		var image = await picture()
		check_hue(seen_at(image, Vector3(2.3, 0, 0)), Color.BLACK, "the shadow")
		check_hue(seen_at(image, Vector3(2.65, 0, 0)), Color.WHITE, "beside the shadow")
		light.beam_enabled = true
		light.beam_density = 1.0
		image = await picture()
		check(seen_at(image, Vector3(0.55, 0, 3)).v > 0.05, "the beam leads to the screen")
		check(seen_at(image, Vector3(-0.3, 0, 2)).v < 0.02, "there is no beam where the light points")


func test_a_plane_a_csg_box_and_a_quad_from_behind_take_the_picture_upright():
	var plane = add(MeshInstance3D.new(), {mesh = PlaneMesh.new(), rotation_degrees = Vector3(0, 90, 90)}, screen)
	var quad = add(MeshInstance3D.new(), {mesh = QuadMesh.new(), scale = Vector3(2, 2, 1)}, screen)
	quad.rotate_y(PI)
	var screens = [plane, quad]
	if ClassDB.class_exists("CSGBox3D"):
		var block = {size = Vector3(2, 2, 3), position = Vector3(0, 0, -1.5)}
		screens.append(add(ClassDB.instantiate("CSGBox3D"), block, screen))
	light.position.x = 1.5
	await frames(2)
	for each in screens:
		light.frame_screen = each
		check_near(light.get_picture_uv(Vector3(-1, 0.5, 0)), Vector2.ZERO, 1e-3, "the top left on %s" % each)
		check_near(light.get_picture_uv(Vector3(1, -0.5, 0)), Vector2.ONE, 1e-3, "the bottom right on %s" % each)


func test_a_round_frame_is_a_circle_on_the_screen():
	_look_closely()
	light.frame_screen = _add_panel()
	light.frame_shape = ProjectorSpotLight.FRAME_ROUND
	light.position = Vector3(3, 1, 3)
	var lit = lit_rect(await picture())
	check_near(Vector2(lit.size), Vector2(119, 119), 2.9, "the circle's size, in cm,")
