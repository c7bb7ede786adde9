extends "res://tests/focus/tour_case.gd"
## The order of a tour's steps, and who gets input.


func test_mouse_touch_keyboard_and_gamepad_all_go_through_it_even_when_paused():
	[shop, map, null].map(add_step)
	var steps = record(tour.step_changed)
	get_tree().paused = true
	var ways = [
		press.bind("Next"),
		func(): await hand.tap(middle(part("Next"))),
		hand.tap_key.bind(KEY_ENTER),
		hand.tap_pad.bind(JOY_BUTTON_A),
	]
	for way in ways:
		check_equal(tour.get_step_index(), -1, "the index before it starts")
		await start()
		for index in 3:
			check_equal([tour.get_step_index(), part("Progress").text], [index, "%d of 3" % (index + 1)], "the step")
			await way.call()
			await frames(2)
			if index < 2:
				await settle()
	check_equal([steps.slice(0, 4), steps.size(), ends], [[0, 1, 2, 0], 12, [true, true, true, true]], "the signals")


func test_back_goes_back_and_skip_and_cancel_end_it_once():
	[shop, map, null].map(add_step)
	await start()
	check(not shows("Back"), "the first step offers Back")
	await press("Next")
	await settle()
	await press("Back")
	await settle()
	check_equal(tour.get_step_index(), 0, "the step after Back")
	await press("Skip")
	tour.skip()
	await start()
	await hand.tap_key(KEY_ESCAPE)
	await frames(2)
	await hand.click(middle(shop))
	check_equal([ends, tour.get_step_index(), heard], [[false, false], -1, ["shop"]], "the ends, the index and the game")


func test_while_a_step_explains_nothing_reaches_the_game():
	var key = InputEventKey.new()
	key.keycode = KEY_M
	map.shortcut = Shortcut.new()
	map.shortcut.events = [key]
	shop.grab_focus()
	[shop, map].map(add_step)
	await start()
	listens = true
	for place in [middle(shop), middle(map), Vector2(5, 350), middle(part("Title"))]:
		await hand.click(place)
		await hand.tap(place)
	check(not shop.is_hovered(), "the lit button is hovered")
	for code in [KEY_M, KEY_W, KEY_TAB, KEY_TAB]:
		await hand.tap_key(code)
	await hand.tap_pad(JOY_BUTTON_X)
	await hand.tap_key(KEY_ESCAPE)
	await frames(2)
	check_equal([heard, ends], [[], [false]], "what the game heard, and the end")
	check(shop.has_focus(), "the focus was not given back")


func test_an_interactive_step_lets_only_its_target_be_used():
	add_step(shop, {interactive = true})
	await start()
	await hand.click(middle(map))
	await hand.click(middle(shop))
	await hand.tap_key(KEY_ENTER)
	check_equal([take_heard(), tour.get_step_index()], [["shop", "shop"], 0], "the presses and the step")
	await hand.tap_key(KEY_TAB)
	check(part("Next").has_focus(), "Tab does not lead to the card")
	await hand.tap_key(KEY_ENTER)
	await frames(2)
	check_equal([heard, ends], [[], [true]], "the presses and the end")


func test_a_step_waits_for_its_signal_or_its_action():
	add_step(map, {advance_signal = &"pressed"})
	add_step(null, {advance_action = &"ui_page_down"})
	await start()
	check(shows("Skip") and not shows("Next"), "a step that waits offers Next, or no Skip")
	await hand.click(middle(map))
	await settle()
	await hand.tap_key(KEY_PAGEUP)
	await frames(2)
	check_equal([take_heard(), tour.get_step_index()], [["map"], 1], "the presses and the step")
	listens = true
	await hand.tap_key(KEY_PAGEDOWN)
	await frames(2)
	check_equal([heard, ends], [["_input", "_unhandled_input"], [true]], "what the game heard, and the end")


func test_a_step_that_cannot_wait_warns_once_and_offers_next():
	for case in [["advance_signal", "Advance Signal"], ["advance_action", "Advance Action"]]:
		var step = add_step(map, {case[0]: &"nonsense"})
		await start()
		check_equal([shows("Next"), step.get_setup_warnings().size()], [true, 1], "Next, and the warnings")
		check_logged(case[1])
		step.free()
		await frames(2)


func test_the_player_can_go_on_whatever_becomes_of_the_target():
	var losses = [
		func(target): target.free(), func(target): target.hide(), func(target): target.position.y = 5000, remove_child
	]
	for index in losses.size():
		var target = add_button("doomed", Vector2(200, 20))
		var step = add_step(target, {advance_signal = &"pressed"})
		await start()
		losses[index].call(target)
		await until(shows.bind("Next"), "Next came after loss %d" % index)
		await settle()
		await press("Next")
		await frames(2)
		step.free()
		if is_instance_valid(target):
			target.free()
	check_equal(ends, [true, true, true, true], "the ends")


func test_a_step_waits_for_a_target_that_comes_later_while_the_game_goes_on():
	add_step(^"../Later")
	await start()
	await hand.click(middle(shop))
	check_equal(take_heard(), ["shop"], "the presses before it comes")
	var later = add_button("Later", Vector2(200, 20))
	await frames(SETTLE)
	await hand.click(middle(shop))
	check_equal(heard, [], "the presses afterwards")
	check(part("Card").get_global_rect().grow(60).intersects(later.get_global_rect()), "the card is not beside it")


func test_it_scrolls_its_target_into_view():
	var list = add(ScrollContainer.new(), {position = Vector2(20, 100), size = Vector2(120, 100)})
	var rows = add(VBoxContainer.new(), {}, list)
	for index in 30:
		add(Button.new(), {custom_minimum_size = Vector2(80, 40)}, rows)
	add_step(rows.get_child(20))
	tour.start()
	await until(func(): return list.get_global_rect().grow(1).encloses(rows.get_child(20).get_global_rect()), "it showed")


func test_a_target_in_a_dialog_can_be_used_and_its_neighbours_cannot():
	var dialog = add(Window.new(), {position = Vector2i(100, 60), size = Vector2i(260, 80), exclusive = true})
	var buttons = [add_button("yes", Vector2(10, 10), dialog), add_button("no", Vector2(150, 10), dialog)]
	add_step(buttons[1])
	add_step(buttons[0], {advance_signal = &"pressed"})
	await start()
	var press_both = func():
		for index in [1, 0]:
			await hand.click(Vector2(dialog.position) + middle(buttons[index]))
	await press_both.call()
	await press("Next")
	await settle()
	await press_both.call()
	await frames(2)
	check_equal([heard, ends], [["yes"], [true]], "the presses and the end")


func test_remember_as_shows_it_once_until_it_is_forgotten():
	tour.remember_as = "test tour [%d]" % Time.get_ticks_usec()
	add_step(shop)
	await start()
	tour.skip()
	var again = add(ScreenFocusTour.new(), {remember_as = tour.remember_as})
	again.add_step(shop)
	check_equal([again.is_remembered(), await again.start(), again.get_step_index()], [true, false, -1], "a second run")
	again.forget()
	again.start()
	check_equal([tour.is_remembered(), again.get_step_index()], [false, 0], "a run after forget()")


func test_handlers_may_turn_it_or_free_it():
	[shop, map, null].map(add_step)
	var steps = record(tour.step_changed)
	tour.step_changed.connect(func(_index): tour.next())
	tour.finished.connect(func(_completed): tour.queue_free())
	tour.start()
	await frames(SETTLE)
	await hand.click(middle(shop))
	check_equal([steps, ends, heard], [[0, 1, 2], [true], ["shop"]], "the steps, the ends and the game")


func test_one_that_leaves_the_tree_ends_and_gives_input_back():
	add_step(shop)
	await start()
	remove_child(tour)
	await frames(SETTLE)
	await hand.click(middle(map))
	check_equal([ends, heard], [[false], ["map"]], "the end and the game")
	tour.free()


func test_the_example_needs_no_script():
	var scene = await open("res://examples/tour/tour.tscn")
	tour = scene.get_node("Tour")
	ends = record(tour.finished)
	await settle()
	await press("Next")
	await settle()
	await hand.click(middle(scene.get_node("Map")))
	await until(func(): return ends == [true], "it was completed")
