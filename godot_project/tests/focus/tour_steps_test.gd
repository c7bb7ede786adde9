extends "res://tests/focus/tour_case.gd"
## What a step can light, wait for and say.


func runs_right_to_left_too():
	return false


func test_extra_targets_work_and_the_card_keeps_off_them():
	var below = add_button("below", Vector2(60, 130))
	add_step(shop, {interactive = true, extra_targets = [below]})
	await start()
	for button in [shop, below, map]:
		await hand.click(middle(button))
	check_equal(heard, ["shop", "below"], "the presses")
	check(not part("Card").get_global_rect().intersects(below.get_global_rect()), "the card is over the extra target")


func test_a_signal_of_any_node_ends_one_step_and_a_freed_source_offers_next():
	var bag = add(Node.new())
	for index in 2:
		add_step(shop if index == 0 else null, {advance_source = bag, advance_signal = &"child_entered_tree"})
	await start()
	check(not shows("Next"), "a step that waits offers Next")
	add(Node.new(), {}, bag)
	add(Node.new(), {}, bag)
	await settle()
	check_equal([tour.get_step_index(), shows("Next")], [1, false], "the step and Next after two signals")
	bag.free()
	await until(shows.bind("Next"), "Next came")


func test_any_of_several_actions_ends_a_step():
	add_game()
	add_step(null, {advance_action = &"right", extra_advance_actions = ["left"]})
	for code in [KEY_D, KEY_A, KEY_SPACE]:
		await start()
		await hand.tap_key(code)
		heard.append(tour.get_step_index())
	Input.action_press("left")
	await frames(3)
	Input.action_release("left")
	check_equal([heard, ends.size()], [[-1, -1, 0], 3], "the steps after three keys, and the ends with action_press")


func test_a_hold_adds_up_and_shows_on_the_card():
	add_game()
	add_step(null, {advance_action = &"right", extra_advance_actions = [&"left"], advance_hold = 0.4})
	await start()
	await hand.key(KEY_D, true)
	await until(func(): return part("Hold").ratio > 0.4, "the bar rose")
	await hand.key(KEY_D, false)
	var share = part("Hold").ratio
	await get_tree().create_timer(0.4).timeout
	check_equal([part("Hold").ratio, ends], [share, []], "the bar and the ends while nothing is held")
	await hand.key(KEY_A, true)
	await until(func(): return ends == [true], "it ended")
	await hand.key(KEY_A, false)


func test_one_push_of_a_stick_ends_one_step():
	add_game()
	for action in [&"right", &"right", &"ui_down"]:
		add_step(null, {advance_action = action})
	await start()
	for tilt in [0.21, 0.19, 0.22, 0.6, 1.0, 0.95, 0.0, 0.7]:
		await hand.stick(JOY_AXIS_LEFT_X, tilt)
		heard.append(tour.get_step_index())
	await hand.stick(JOY_AXIS_LEFT_Y, 0.7)
	heard.append(tour.get_step_index())
	for axis in [JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y]:
		await hand.stick(axis, 0.0)
	await hand.flick(JOY_AXIS_LEFT_Y, 1.0)
	check_equal([heard, ends], [[1, 1, 1, 1, 1, 1, 1, 2, 2], [true]], "the steps and the ends")


func test_an_action_in_a_text_is_the_key_or_the_button_last_used():
	add_game()
	add_step(null, {title = "{action:jump}", text = "[b]{action:right}[/b]", bbcode_enabled = true, interactive = true})
	await start()
	for way in [hand.tap_key.bind(KEY_D), hand.tap_pad.bind(JOY_BUTTON_X), hand.tap_key.bind(KEY_L)]:
		await way.call()
		heard.append([part("Title").text, part("Text").get_parsed_text()])
	check_equal(heard, [["Space", "D"], ["A", "Left Stick Right"], ["Space", "L"]], "the title and the text")
	tour.get_child(0).title = "{action:nonsense} {action:"
	await frames(3)
	check_equal(part("Title").text, "nonsense {action:", "an unknown action")
	check_logged("not in the Input Map")


func test_plain_text_is_never_read_as_bbcode():
	add_step(null, {text = "[img]res://none.png[/img]"})
	add_step(null, {text = "[b]Bold[/b]", bbcode_enabled = true})
	await start()
	for turn in [tour.next, tour.back]:
		turn.call()
		await frames(2)
		heard.append(part("Text").get_parsed_text())
	check_equal(heard, ["Bold", "[img]res://none.png[/img]"], "the texts")


func test_only_a_script_can_skip_a_tour_that_is_not_skippable():
	[shop, map].map(add_step)
	tour.skippable = false
	await start()
	await hand.tap_key(KEY_ESCAPE)
	await hand.tap_pad(JOY_BUTTON_B)
	check_equal([shows("Skip"), ends], [false, []], "Skip and the ends")
	tour.skip()
	check_equal(ends, [false], "the ends after skip()")


func test_it_starts_at_any_step():
	[shop, map].map(add_step)
	var steps = record(tour.step_changed)
	tour.start(1)
	tour.start(-3)
	check_logged("no step -3")
	tour.skip()
	check_equal([steps, await tour.start(2)], [[1, 0], true], "the steps, and the end of a start past the last")


func test_target_and_target_path_stay_what_they_were_set_as():
	var step = add_step(shop)
	step.target_path = step.target_path
	check_equal([step.target, step.target_path], [shop, ^""], "a node")
	step.target_path = ^"../../map"
	step.target = step.target
	check_equal([step.target, step.target_path], [null, ^"../../map"], "a path")
	await start()
	check(part("Card").get_global_rect().grow(60).intersects(map.get_global_rect()), "the card is not beside it")
