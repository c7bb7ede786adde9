extends "demo_case.gd"
## The demos with no keyboard, as on a phone.


func runs_in():
	return ["headless"]


func test_every_demo_is_reached_offers_all_its_keys_and_is_left_by_touch():
	await open("menu")
	for index in KEYS.size():
		var demo = KEYS.keys()[index]
		await _touch(get_tree().current_scene.get_node("%Cards").get_child(index))
		if not check_equal(current_path(), path_of(demo), "the scene that card %d opens" % index):
			return
		# Compatibility has only one back end to choose from.
		for key in KEYS[demo].filter(func(each): return each != KEY_D or renderer() != "gl_compatibility"):
			if check(_screen_key(key) != null, "%s has no %s on screen" % [demo, OS.get_keycode_string(key)]):
				var fits = get_viewport().get_visible_rect().encloses(_screen_key(key).get_global_rect())
				check(fits, "%s of %s is off the screen" % [OS.get_keycode_string(key), demo])
		await skip_tours()
		await _touch(_screen_key(KEY_ESCAPE))
		if not check_equal(current_path(), MENU, "the scene after Esc in %s" % demo):
			return
		check(not Input.is_key_pressed(KEY_ESCAPE), "Esc is still down after %s" % demo)


func test_a_key_on_screen_is_down_while_it_is_touched():
	var focus = (await open("landscape")).get_node("%Focus")
	var start = focus.target.position
	await _touch(_screen_key(KEY_RIGHT), 10)
	check(focus.target.position.x > start.x, "the balloon did not fly right")
	check(not Input.is_action_pressed("ui_right"), "the key is still down")
	await _touch(_screen_key(KEY_2).get_parent().get_child(1))
	check_equal(focus.effect, ScreenFocusController.EFFECT_BLUR, "the effect after touching its label")


func test_two_fingers_hold_two_keys_and_none_stays_lit():
	await open("landscape")
	var keys = [KEY_RIGHT, KEY_UP].map(_screen_key)
	for finger in 2:
		await hand.touch(finger, keys[finger].get_global_rect().get_center())
	check_equal(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down").sign(), Vector2(1, -1), "the steering")
	await hand.lift(0)
	check_equal(Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down"), Vector2.UP, "the second finger's steering")
	await hand.lift(1)
	check(not Input.is_anything_pressed(), "a key is still down")
	for key in keys:
		check(not key.button_pressed and key.get_theme_stylebox("hover") == key.get_theme_stylebox("normal"), "a key is lit")


func test_the_arrows_on_screen_steer_when_the_tutorial_says_to():
	var scene = await open("tutorial")
	await until(func(): return scene.get_node("%Tour").get_step_index() == 0, "the tour began")
	scene.get_node("%Tour").next()
	await frames(4)
	var balloon = scene.get_node("Scenery/Balloon")
	await _touch(_screen_key(KEY_RIGHT), 10)
	check(balloon.velocity.x > 0.0, "the balloon did not fly right")
	check_equal(scene.get_node("%Tour").get_step_index(), 1, "the step")


func test_slip_says_why_it_does_nothing_with_reduced_motion():
	var scene = await open("film")
	await press(KEY_M)
	await _touch(scene.get_node("%Events").get_child(FilmGrainRect.EVENT_SLIP))
	check("no slips" in scene.get_node("%Overlay").status, "the status is " + scene.get_node("%Overlay").status)


func _screen_key(key):
	var buttons = get_tree().current_scene.find_children("*", "Button", true, false)
	return buttons.filter(func(button): return button.get("key") == key).pop_back()


func _touch(control, count = Hand.HELD_FRAMES):
	await hand.tap(control.get_global_rect().get_center(), 0, count)
	await frames(2)
