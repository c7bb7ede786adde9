extends "demo_case.gd"


func runs_in():
	return ["headless"]


func test_every_demo_opens_from_the_menu_takes_its_keys_and_goes_back():
	await open("menu")
	check_equal(get_tree().current_scene.get_node("%Cards").get_child_count(), KEYS.size(), "the number of cards")
	for index in KEYS.size():
		var demo = KEYS.keys()[index]
		var card = get_tree().current_scene.get_node("%Cards").get_child(index)
		check(card.picture != null, "%s has no picture" % demo)
		var middle = card.get_global_rect().get_center()
		await hand.click(middle)
		await frames(3)
		check_equal(current_path(), path_of(demo), "the scene that card %d opens" % index)
		for key in KEYS[demo]:
			await press(key)
		await skip_tours()
		await press(KEY_ESCAPE)
		if not check_equal(current_path(), MENU, "the scene after Esc in %s" % demo):
			return
	check(FilmGrainRect.is_reduced_motion(), "reduced motion did not last between demos")
	check(TranslationServer.get_loaded_locales().is_empty(), "the stone room left its translations loaded")


func test_the_menu_works_by_keyboard_and_remembers_the_choice():
	var menu = await open("menu")
	menu.get_node("%Cards").get_child(0).grab_focus()
	for key in [KEY_DOWN, KEY_RIGHT, KEY_ENTER]:
		await press(key)
	await frames(2)
	check_equal(current_path(), path_of("level_change"), "the scene")
	await press(KEY_ESCAPE)
	check_equal(get_viewport().gui_get_focus_owner().name, &"LevelChange", "the chosen card")


func test_the_landscape_flies_the_balloon_and_selects_effects():
	var demo = await open("landscape")
	var focus = demo.get_node("%Focus")
	var start = focus.target.position
	await press(KEY_RIGHT, 10)
	check(focus.target.position.x > start.x, "the balloon did not fly right")
	focus.fade_duration = 0.02
	await press(KEY_2)
	check_equal(focus.effect, ScreenFocusController.EFFECT_BLUR, "the effect")
	check(await comes_true(func(): return focus.intensity == 1.0), "the blur did not fade in")
	await press(KEY_SPACE)
	check(await comes_true(func(): return focus.intensity == 0.0), "Space did not turn the blur off")
	for key in [KEY_3, KEY_SPACE, KEY_SPACE]:
		await press(key)
	await comes_true(func(): return not focus.is_fading())
	check_between(focus.intensity, 0.3, 0.7, "the wipe after it has been turned off and on")


func test_a_click_on_the_hint_bar_stays_there():
	var demo = await open("courtyard")
	var words = demo.get_node("%Overlay").get_node("%Hints").get_child(0).get_global_rect().get_center()
	await hand.click(words)
	await get_tree().create_timer(0.3).timeout
	check(demo.get_node("%Light").position.length() < 100.0, "the light went to the bar")


func test_the_cinema_keys_reach_the_projector():
	var projector = (await open("cinema")).get_node("%Projector")
	var density = projector.beam_density
	for key in [KEY_R, KEY_DOWN, KEY_B]:
		await press(key)
	check_equal(projector.get_content().name, &"Travelogue", "the reel")
	check(projector.beam_density < density, "the haze did not thin")
	check(not projector.beam_enabled, "the beam is still on")


func test_the_focus_follows_the_robot_as_it_walks():
	var focus = (await open("focus_3d")).get_node("%Focus")
	var start = focus.get_target_uv()
	# It strolls to the right by itself.
	await press(KEY_LEFT, 30)
	check(focus.get_target_uv().x < start.x, "the focus did not move left")


func test_the_film_demo_edits_the_stock_and_moves_the_split():
	var demo = await open("film")
	var film = demo.get_node("%Film")
	await press(KEY_2)
	check_equal(film.stock.to_json(), FilmStock.built_in("super_8").to_json(), "the second stock")
	check_equal(demo.get_node("%Stocks").get_child_count(), FilmStock.get_built_in_names().size(), "the stock buttons")
	for row in demo.get_node("%Sliders").get_children():
		var slider = row.get_node("Slider")
		slider.value = slider.max_value * 0.9
		check_near(film.stock.get(row.property), slider.value, 0.001, row.property)
	var picture = demo.get_node("%Picture")
	await hand.click(picture.size * 0.25)
	check_near(demo.get_node("%After").size.x, picture.size.x * 0.25 + Hand.WOBBLE.x, 1.0, "the width that shows film")
	check_near(film.size, picture.size, 0.01, "the film's size")


func test_the_level_change_arrives_through_every_shape():
	await open("level_change")
	for key in [KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_C, KEY_S, KEY_1]:
		var level = get_tree().current_scene
		var destination = level.next_level
		var results = []
		level.seconds_per_half = 0.05
		level.get_node("%Transition").finished.connect(results.append)
		await press(key)
		await comes_true(func(): return not results.is_empty())
		check_equal(results, [OK], "the result")
		check_equal(current_path(), destination, "the level")
		await frames(2)
		check_equal(get_tree().root.find_children("*", "ScreenFocusTransition", true, false).size(), 1, "the transitions")


func test_the_level_restarts_from_its_pause_menu():
	var level = await open("level_change")
	var results = []
	level.seconds_per_half = 0.05
	level.get_node("%Transition").finished.connect(results.append)
	await press(KEY_P)
	check(get_tree().paused, "P did not pause")
	await press(KEY_DOWN)
	await press(KEY_ENTER)
	await comes_true(func(): return not results.is_empty())
	check_equal([results, is_instance_valid(level)], [[OK], false], "the result, and whether the old level is there")
	check_equal([current_path(), get_tree().paused], [path_of("level_change"), false], "the level and the pause")


func test_the_tutorial_can_be_finished_with_the_mouse_and_taken_again():
	var demo = await open("tutorial")
	var tour = demo.get_node("%Tour")
	var ends = []
	tour.finished.connect(ends.append)
	for index in 4:
		await get_tree().create_timer(0.6).timeout
		var button = tour.find_child("Next", true, false) if index < 3 else demo.get_node("%Letter")
		await hand.click(button.get_global_rect().get_center())
	await frames(2)
	await press(KEY_T)
	check_equal([ends, tour.get_step_index()], [[true], 0], "the end, and the step after T")


func test_a_marker_follows_a_gem_that_is_found():
	var demo = await open("markers")
	var gem = demo.get_node("%Gems").get_child(0)
	var marker = gem.find_children("*", "ScreenFocusMarker")[0]
	var place = marker.get_screen_position()
	demo.get_node("%Robot").position = gem.position
	await frames(2)
	check_equal(demo.get_node("%Overlay").status, "Gems: 1 carried, 0 at the mill", "the status")
	check(marker.get_screen_position().distance_to(place) > 50, "the marker stayed")
	var robot = demo.get_node("%Robot")
	check_equal(marker.distance_from, robot, "the node that its distance is from")
	robot.position = demo.get_node("%MillDoor").position.limit_length(robot.roaming_radius)
	await frames(2)
	check_equal(demo.get_node("%Overlay").status, "Gems: 0 carried, 1 at the mill", "the status at the mill")
