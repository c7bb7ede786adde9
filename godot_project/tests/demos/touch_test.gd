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


func _screen_key(key):
	var buttons = get_tree().current_scene.find_children("*", "Button", true, false)
	return buttons.filter(func(button): return button.get("key") == key).pop_back()


func _touch(control, count = Hand.HELD_FRAMES):
	await hand.tap(control.get_global_rect().get_center(), 0, count)
	await frames(2)
