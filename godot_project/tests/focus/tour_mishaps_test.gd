extends "res://tests/focus/tour_case.gd"
## A player who presses one key too many, rests the mouse somewhere, or can't do what a step asks.


func runs_right_to_left_too():
	return false


func test_a_click_on_the_card_is_not_the_action_that_the_step_waits_for():
	var click = InputEventMouseButton.new()
	InputMap.add_action("swing")
	add_step(null)
	add_step(null, {advance_action = &"swing"})
	for button in [MOUSE_BUTTON_LEFT, MOUSE_BUTTON_RIGHT]:
		click.button_index = button
		InputMap.action_add_event("swing", click.duplicate())
		tour.start(1)
		await settle()
		await hand.click(middle(part("Title")), button)
		check_equal(tour.get_step_index(), 1, "the step after a click with button %d" % button)
	await press("Back")
	check_equal([tour.get_step_index(), ends], [0, []], "the step and the ends after Back")
	await press("Next")
	await settle()
	await hand.click(Vector2(300, 60))
	check_equal(ends, [true], "the ends after a click in the world")
	InputMap.erase_action("swing")


func test_a_jump_in_full_run_does_not_press_a_card_that_has_just_come():
	add_step(null, {advance_action = &"ui_right"})
	add_step(null)
	await start()
	await hand.key(KEY_RIGHT, true)
	await until(func(): return tour.get_step_index() == 1, "the second step came")
	await settle()
	await hand.tap_key(KEY_SPACE)
	await hand.key(KEY_RIGHT, false)
	check_equal(ends, [], "the ends after the jump")
	await get_tree().create_timer(1.0).timeout
	await hand.tap_key(KEY_SPACE)
	check_equal(ends, [true], "the ends once the card has been read")


func test_the_card_keeps_off_what_a_plain_control_holds():
	var score = add(Control.new(), {size = Vector2(40, 40)})
	var digits = add(ColorRect.new(), {position = Vector2(20, 60), size = Vector2(200, 60)}, score)
	add_step(score)
	await start()
	check(not part("Card").get_global_rect().intersects(digits.get_global_rect()), "the card is over the score")


func test_a_step_in_the_pause_menu_comes_back_with_the_menu():
	var menu = add(PauseMenu.new(), {pauses = true})
	add_step(menu.resume, {advance_signal = &"renamed"})
	await hand.tap_key(KEY_ESCAPE)
	await start()
	for visit in 2:
		await hand.click(middle(menu.resume))
		await hand.tap_key(KEY_ESCAPE)
		await frames(2)
		check_equal([get_tree().paused, shows("Skip"), shows("Next")], [true, true, false], "in visit %d" % visit)
	await hand.click(middle(menu.resume))


func test_after_a_step_of_play_cancel_skips_only_when_it_is_pressed_again():
	add_step(null, {advance_action = &"ui_cancel"})
	add_step(shop)
	add_step(map)
	await start()
	await hand.tap_key(KEY_ESCAPE)
	await settle()
	await get_tree().create_timer(1.0).timeout
	await hand.tap_key(KEY_ESCAPE)
	check_equal([tour.get_step_index(), part("Hint").text], [1, "Press Escape again to skip"], "after one press")
	await hand.tap_key(KEY_ENTER)
	await settle()
	await hand.tap_key(KEY_ESCAPE)
	check_equal(tour.get_step_index(), 2, "the step after one more, in the next step")
	await hand.tap_key(KEY_ESCAPE)
	check_equal(ends, [false], "the ends")


func test_keys_can_pass_a_step_that_waits_unless_the_tour_cant_be_skipped():
	add_step(shop, {advance_signal = &"renamed"})
	add_step(map, {advance_signal = &"renamed"})
	await start()
	await hand.tap_pad(JOY_BUTTON_BACK)
	await hand.tap_pad(JOY_BUTTON_A)
	check_equal([tour.get_step_index(), ends], [1, []], "the step and the ends")
	tour.skippable = false
	await settle()
	await hand.tap_pad(JOY_BUTTON_BACK)
	check_equal([shows("Back"), shows("Next")], [true, false], "Back and Next")


func test_arrows_lead_from_one_lit_slot_to_the_other_past_dimmed_ones():
	var bag = add(Control.new())
	var slots = range(4).map(func(index): return add_button("slot %d" % index, Vector2(20 + index * 160, 400), bag))
	add_step(slots[0], {advance_signal = &"renamed", extra_targets = [slots[3]]})
	await start()
	for move in [[KEY_RIGHT, 3], [KEY_RIGHT, 3], [KEY_LEFT, 0]]:
		await hand.tap_key(move[0])
		check_equal(get_viewport().gui_get_focus_owner(), slots[move[1]], "the focus")


func test_a_mouse_at_rest_stops_hovering_what_the_shade_dims():
	add_step(null, {interactive = true})
	add_step(shop, {interactive = true})
	await start()
	await hand.move(middle(map))
	check(map.is_hovered(), "the button wasn't hovered at first")
	tour.next()
	await settle()
	check(not map.is_hovered(), "the dimmed button is hovered")


func test_a_step_can_freeze_the_scene_while_it_explains():
	var level = Node.new()
	get_tree().root.add_child(level)
	var own_scene = get_tree().current_scene
	get_tree().current_scene = level
	add_step(shop, {freeze_scene = true})
	add_step(shop, {freeze_scene = true, interactive = true})
	add_step(shop)
	add_step(shop, {freeze_scene = true})
	await start()
	var runs = []
	for step in 4:
		await settle()
		runs.append(level.can_process())
		check(not get_tree().paused, "the tree is paused")
		await press("Next")
	await frames(2)
	check_equal(runs + [level.can_process()], [false, true, true, false, true], "whether the scene runs")
	get_tree().current_scene = own_scene
	level.free()


func test_on_a_low_screen_the_card_leaves_the_middle_and_the_focused_button_in_view():
	# Godot 4.4 rounds every font's height to the window's pixels, and a headless window has very few.
	var usual_size = get_tree().root.size
	get_tree().root.size = get_tree().root.content_scale_size
	for size in [Vector2i(480, 270), Vector2i(640, 360), Vector2i(844, 390)]:
		var screen = add_screen(size)
		tour.reparent(screen)
		add_step(null)
		add_step(null, {interactive = true, text = "Swing your sword with Left Mouse Button."})
		tour.start(1)
		await settle()
		var card = part("Card").get_global_rect()
		check_between(card.position.y / size.y, 0.55, 1.0, "the card's top on a screen of %s" % size)
		check(Rect2(Vector2.ZERO, size).encloses(card), "the card is at %s" % card)
		var retry = add(Button.new(), {text = "Retry", position = Vector2(size) * Vector2(0.5, 0.8)}, screen)
		retry.grab_focus()
		await frames(3)
		check(not part("Card").get_global_rect().intersects(retry.get_global_rect()), "the card is over the button")
		tour.skip()
	get_tree().root.size = usual_size
