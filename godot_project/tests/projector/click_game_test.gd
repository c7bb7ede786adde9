extends "res://tests/projector/click_stage.gd"
## A picture that is worked among the other things that a game has.


func test_a_drop_down_opens_inside_a_content_scene():
	var list = OptionButton.new()
	list.size = Vector2(128, 32)
	for item in ["One", "Two"]:
		list.add_item(item)
	light.source_viewport = null
	light.content_size = Vector2i(256, 128)
	light.content_scene = packed(list)
	await frames(5)
	await hand.click(_place(Vector2(0.2, 0.1)))
	var popup = light.get_content().get_popup()
	check(popup.visible and popup.is_embedded(), "the list is open in the picture")
	await hand.wait(4)
	await hand.click(_place((Vector2(popup.position) + Vector2(popup.size) * Vector2(0.5, 0.75)) / Vector2(256, 128)))
	check_equal(light.get_content().selected, 1, "the chosen item")


func test_a_cover_shuts_the_picture_too():
	await _use_window()
	light.interactive = false
	var transition = add(ScreenFocusTransition.new(), {duration = 0.01})
	await transition.cover()
	light.interactive = true
	await frames(5)
	await hand.click(_place(BUTTON))
	check_equal(presses, 0, "the presses under the cover")
	await transition.reveal()
	await hand.click(_place(BUTTON))
	check_equal(presses, 1, "the presses after it")


func test_a_camera_in_a_container_works_a_light_outside_it():
	await _use_window()
	var container = add(SubViewportContainer.new(), {position = Vector2(300, 100), size = Vector2(320, 240)})
	camera.reparent(add(SubViewport.new(), {size = Vector2i(320, 240)}, container))
	camera.make_current()
	await frames(6)
	await hand.click(container.position + _place(BUTTON))
	check_equal(presses, 1, "the presses")


func test_a_body_that_only_casts_shadows_hides_nothing_from_the_camera():
	var body = add_box(Vector3(0.5, 0.5, 0.05), _point(BUTTON).lerp(camera.position, 0.9))
	body.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	await frames(6)
	await hand.click(_place(BUTTON))
	check_equal(presses, 1, "the presses")


func test_a_menu_that_a_script_has_focused_gets_keys_while_it_is_in_view():
	button.grab_focus()
	await hand.tap_key(KEY_ENTER)
	check_equal(presses, 1, "the presses")
	camera.position.z = -60
	await frames(2)
	await hand.tap_key(KEY_ENTER)
	check_equal(presses, 1, "the presses once it is out of view")


func test_a_far_picture_is_clicked_while_the_camera_moves():
	light.position = Vector3(20, 5, 50)
	light.spot_range = 120.0
	light.light_energy = 60.0
	light.frame_screen = add_box(Vector3(8, 4, 0.1), Vector3(0, 0, -0.049))
	camera.position = Vector3(-12, 0, 30)
	camera.look_at(Vector3.ZERO)
	await frames(5)
	var sway = func(): camera.translate(Vector3(0.01, 0, -0.05))
	get_tree().process_frame.connect(sway)
	await hand.click(_place(BUTTON))
	get_tree().process_frame.disconnect(sway)
	check_equal(presses, 1, "the presses")


func test_a_thin_panel_is_not_clicked_from_behind():
	light.transform = Transform3D(Basis(Vector3.UP, PI), Vector3(0, 0, 0.5))
	light.frame_screen = add_box(Vector3(2, 1, 0.005), Vector3(0, 0, 3))
	await frames(5)
	await hand.click(camera.unproject_position(Vector3(0.5, 0.25, 3)))
	check_equal(presses, 0, "the presses")


func test_typing_ends_when_the_picture_is_left():
	await hand.click(_place(FIELD))
	check(light.is_typing(), "the light says that the player types")
	camera.position.z = -60
	await frames(9)
	camera.position.z = 6
	await frames(2)
	await hand.tap_key(KEY_W, {unicode = 119})
	check_equal([light.is_typing(), field.text], [false, ""], "after coming back, the typing and the text")


func test_typing_ends_when_a_player_in_the_cone_turns_round():
	camera.position = Vector3(0.8, 0, 2.5)
	await frames(5)
	await hand.click(_place(FIELD))
	await frames(9)
	check(light.is_typing(), "typing ends though the picture is in view")
	camera.rotation.y = PI
	await frames(12)
	check(not light.is_typing(), "typing goes on behind the player")


func test_a_clicked_button_gets_keys_once_a_script_focuses_it():
	await hand.click(_place(BUTTON))
	await frames(2)
	await hand.tap_key(KEY_ENTER)
	check_equal(presses, 1, "the presses after a click and a key")
	button.grab_focus()
	await hand.tap_key(KEY_ENTER)
	check_equal(presses, 2, "the presses once it has the focus")


func test_a_picture_out_of_reach_gets_nothing():
	for reach in [5.0, 7.0]:
		light.interactive_distance = reach
		await hand.click(_place(BUTTON))
		check_equal(presses, int(reach > 6), "the presses with a reach of %s m" % reach)
