extends "res://tests/projector/click_stage.gd"
## Working the Controls in a picture.


func test_the_mouse_hovers_and_presses_and_the_game_gets_the_rest():
	await hand.move(_place(BUTTON))
	check(button.is_hovered(), "the button is hovered")
	await hand.click(_place(BUTTON))
	check_equal([presses, game.events.size()], [1, 0], "the presses, and the game's events,")
	await hand.click(_place(Vector2(0.5, 0.5)))
	await hand.click(Vector2(3, 3))
	check(not button.is_hovered(), "the button is no longer hovered")
	await hand.tap_key(KEY_SPACE)
	check_equal([presses, game.events.size()], [1, 3], "after two misses and a jump, they")
	light.interactive = false
	await hand.click(_place(BUTTON))
	check_equal(presses, 1, "the presses with interactive off")


func test_a_drag_goes_on_beyond_the_picture():
	await hand.drag(_place(Vector2(0.15, 0.75)), _place(Vector2(0.5, 0.75)))
	check_near(slider.value, 50.0, 2.0, "the slider")
	await hand.drag(_place(Vector2(0.5, 0.75)), _place(Vector2(1.1, 1.2)))
	check_equal(slider.value, 100.0, "the slider, dragged out,")
	await hand.move(_place(Vector2(0.3, 0.75)))
	check_equal(slider.value, 100.0, "the slider, once let go,")


func test_the_wheel_scrolls():
	var list = add(ScrollContainer.new(), {size = Vector2(256, 128)}, card)
	add(Control.new(), {custom_minimum_size = Vector2(100, 900), mouse_filter = Control.MOUSE_FILTER_PASS}, list)
	await hand.wheel(_place(MIDDLE), MOUSE_BUTTON_WHEEL_DOWN)
	check(list.scroll_vertical > 0, "the list has scrolled")
	check_equal(game.events.size(), 0, "the game's events")


func test_a_field_gets_keys_until_a_click_elsewhere():
	await hand.click(_place(FIELD))
	await hand.tap_key(KEY_A, {unicode = 97})
	check_equal([field.text, game.events.size()], ["a", 0], "the text, and the game's events,")
	await hand.click(Vector2(3, 3))
	await hand.tap_key(KEY_B, {unicode = 98})
	check_equal([field.text, game.events.size()], ["a", 2], "after a click elsewhere, they")


func test_what_is_in_shadow_hidden_or_under_the_hud_gets_nothing():
	var place = _place(BUTTON)
	var covers = {
		"in shadow": add_box(Vector3(0.15, 0.15, 0.05), _point(BUTTON).lerp(light.position, 0.85)),
		"hidden": add_box(Vector3(0.1, 0.1, 0.05), _point(BUTTON).lerp(camera.position, 0.9)),
		"under the HUD": add(ColorRect.new(), {position = place - Vector2(9, 9), size = Vector2(18, 18)}, screen),
	}
	covers.hidden.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	for what in covers:
		for other in covers:
			covers[other].visible = other == what
		await frames(4)
		await hand.click(place)
		check(presses == 0 and not button.is_hovered(), "a button that is %s is worked" % what)
	covers["under the HUD"].hide()
	await hand.click(place)
	check_equal(presses, 1, "the presses with nothing in the way")


func test_a_light_that_goes_off_or_pauses_lets_go_without_pressing():
	for property in [["visible", false, true], ["process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT]]:
		await hand.move(_place(BUTTON))
		await hand.mouse(true)
		check(button.is_pressed(), "the button is down")
		light.set(property[0], property[1])
		await hand.wait()
		check(not button.is_pressed() and not button.is_hovered(), "the button is let go")
		await hand.mouse(false)
		light.set(property[0], property[2])
		await frames(5)
	check_equal(presses, 0, "the presses")


func test_a_content_scene_on_a_transparent_screen_under_an_orthogonal_camera():
	var toggle = CheckButton.new()
	toggle.size = Vector2(128, 64)
	light.source_viewport = null
	light.content_size = Vector2i(256, 128)
	light.content_scene = packed(toggle)
	light.refresh_mode = MANUAL
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 4.0
	await frames(5)
	await hand.click(_place(BUTTON))
	check(light.get_content().button_pressed, "the toggle on the wall is on")
	var gauze = add_box(Vector3(2, 1, 0.01), Vector3(0, 0, 2), Color(1, 1, 1, 0.5))
	gauze.mesh.material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	light.frame_screen = gauze
	await frames(5)
	await hand.click(camera.unproject_position(Vector3(-0.5, 0.25, 2)))
	check(not light.get_content().button_pressed, "the toggle on the gauze is off again")


func test_a_finger_presses_and_drags():
	await _use_window()
	await hand.tap(_place(BUTTON))
	check_equal(presses, 1, "the presses")
	await hand.swipe(_place(Vector2(0.15, 0.75)), _place(Vector2(0.5, 0.75)))
	check_near(slider.value, 50.0, 2.0, "the slider")


func test_a_captured_mouse_points_with_the_middle_of_the_screen():
	if OS.has_feature("web"):
		return skip("a page captures no mouse before a click")
	await _use_window()
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	if Input.mouse_mode != Input.MOUSE_MODE_CAPTURED:
		return skip("the mouse can't be captured here")
	var middle = get_viewport().get_visible_rect().get_center()
	add(ColorRect.new(), {position = middle - Vector2(2, 2), size = Vector2(4, 4)})
	camera.look_at(_point(BUTTON))
	await frames(5)
	check(button.is_hovered(), "the button under the crosshair is hovered")
	await hand.click(middle)
	check_equal(presses, 1, "the presses")
	camera.look_at(_point(FIELD))
	await frames(2)
	check(not button.is_hovered(), "the button is left when the camera turns")
	await hand.click(middle)
	check(light.is_typing(), "the field is edited")
	camera.look_at(_point(Vector2(1.2, 0.25)))
	await frames(9)
	check(not light.is_typing(), "aiming beside the picture ends the typing")


func test_a_script_sends_events_at_points():
	light.interactive = false
	await frames(2)
	add_box(Vector3(0.3, 0.3, 0.05), _point(FIELD).lerp(light.position, 0.7))
	light.push_input_at(InputEventMouseMotion.new(), _point(BUTTON))
	await frames(5)
	check(button.is_hovered(), "the button is hovered")
	check(light.push_input_at(_mouse_event(true), _point(BUTTON)), "the press is taken")
	await frames(2)
	light.push_input_at(_mouse_event(false), _point(BUTTON))
	check_equal(presses, 1, "the presses")
	for point in [_point(FIELD), Vector3(9, 0, 0), Vector3(NAN, 0, 0)]:
		check(not light.push_input_at(_mouse_event(true), point), "a press at %s is taken" % point)


func test_a_button_may_free_its_light():
	button.pressed.connect(light.free)
	await hand.click(_place(BUTTON))
	await hand.click(Vector2(80, 60))
	check_equal([presses, is_instance_valid(light)], [1, false], "the presses, and whether the light lives,")
