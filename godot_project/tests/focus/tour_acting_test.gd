extends "res://tests/focus/tour_case.gd"
## What of the game works while a step lets the player act.


func runs_right_to_left_too():
	return false


func test_a_pause_menu_opens_and_works_on_any_layer_while_the_tour_steps_aside():
	add_step(shop, {advance_signal = &"pressed"})
	for pauses in [true, false]:
		for layer in [1, 110]:
			var menu = add(PauseMenu.new(), {layer = layer, pauses = pauses})
			await start()
			await hand.tap_key(KEY_ESCAPE)
			await frames(2)
			check_equal([menu.visible, shows("Skip")], [true, not pauses], "the menu and the card")
			await hand.click(middle(menu.resume))
			await settle()
			await hand.click(middle(map))
			check_equal([menu.visible, tour.get_step_index(), heard], [false, 0, []], "afterwards, on layer %d" % layer)
			menu.free()


func test_what_is_above_the_shade_works_and_what_is_under_it_does_not():
	add_step(shop, {interactive = true})
	var layers = [1, 110].map(func(layer): return add(CanvasLayer.new(), {layer = layer}))
	var buttons = [add_button("low", Vector2(20, 500), layers[0]), add_button("high", Vector2(200, 500), layers[1])]
	var sticks = layers.map(func(layer): return add(TouchCounter.new(), {}, layer))
	await start()
	for button in buttons:
		await hand.click(middle(button))
		await hand.tap(middle(button))
	check_equal([heard, sticks[0].touches, sticks[1].touches], [["high", "high"], 0, 2], "the presses and the touches")


func test_a_step_that_waits_for_an_action_leaves_the_world_and_a_virtual_stick_to_the_pointer():
	add_game()
	add_step(shop, {advance_action = &"left"})
	await start()
	await hand.click(middle(map))
	await hand.tap(Vector2(30, 500), 1)
	await hand.click(Vector2(30, 500))
	check_equal([heard, game.unhandled.slice(-2)], [[], ["finger 1", "mouse 1"]], "the buttons, and the world's presses")


func test_a_drop_down_list_works_and_the_card_keeps_off_it():
	var choice = add(OptionButton.new(), {position = Vector2(400, 100), size = Vector2(160, 32)})
	["Story", "Easy", "Normal", "Hard", "Brutal"].map(choice.add_item)
	add_step(choice, {interactive = true})
	await start()
	var list = choice.get_popup()
	for way_out in ["Escape", "a click"]:
		await hand.click(middle(choice))
		var area = Rect2(list.position, list.size)
		check(list.visible and not area.intersects(part("Card").get_global_rect()), "the card is over the list")
		# A list ignores a click that comes right after it has opened.
		await get_tree().create_timer(0.45).timeout
		if way_out == "Escape":
			await hand.tap_key(KEY_ESCAPE)
		else:
			await hand.click(area.get_center())
		check_equal([list.visible, tour.get_step_index()], [false, 0], "the list and the step after " + way_out)
	check_equal(choice.selected, 2, "the choice")


func test_an_item_can_be_dragged_anywhere_unless_the_step_names_where():
	var slots = [add_button("under the card", Vector2(60, 120)), add_button("far", Vector2(700, 500))]
	shop.set_drag_forwarding(func(_at): return "sword", Callable(), Callable())
	for slot in slots:
		slot.set_drag_forwarding(Callable(), func(_at, _data): return true, func(_at, _data): heard.append(slot.name))
	var step = add_step(shop, {interactive = true})
	for expected in [[&"under the card", &"far"], [&"far"]]:
		for slot in slots:
			await start()
			await hand.move(middle(shop))
			await hand.mouse(true)
			await hand.move(middle(shop) + Vector2(30, 0))
			await until(func(): return card_opacity() == 0.0, "the card made way")
			await hand.move(middle(slot))
			await hand.mouse(false)
		check_equal(take_heard(), expected, "the drops")
		step.extra_targets = [slots[1]]


func test_a_lit_button_works_in_a_game_that_was_paused_for_the_tour():
	add_step(shop, {advance_signal = &"pressed"})
	get_tree().paused = true
	await start()
	await hand.click(middle(shop))
	await frames(2)
	check_equal([ends, shop.process_mode, get_tree().paused], [[true], PROCESS_MODE_INHERIT, true], "the end")


func test_keys_press_no_dimmed_button_and_the_game_gets_its_focus_back():
	map.grab_focus()
	add_step(shop, {interactive = true})
	await start()
	for code in [KEY_RIGHT, KEY_SPACE, KEY_RIGHT, KEY_RIGHT, KEY_ENTER]:
		await hand.tap_key(code)
	await press("Next")
	check_equal([heard, map.has_focus()], [["shop", "shop"], true], "the presses, and the focus afterwards")


func test_the_card_holds_still_under_a_click_while_its_target_moves():
	var runner = add(Node2D.new(), {position = Vector2(200, 100)})
	add_step(runner, {interactive = true})
	await start()
	await hand.move(middle(part("Next")))
	await hand.mouse(true)
	runner.position.x += 200.0
	await frames(3)
	await hand.mouse(false)
	check_equal(ends, [true], "the ends")


func test_cancel_leads_back_from_a_card_that_is_still_fading_in():
	add_step(shop, {interactive = true})
	tour.start()
	await until(func(): return card_opacity() > 0.0, "the card began to show")
	hand.key(KEY_TAB, true)
	hand.key(KEY_TAB, false)
	await hand.tap_key(KEY_ESCAPE)
	await settle()
	check("Tab" in part("Hint").text, "the hint is: " + part("Hint").text)
	check_equal(ends, [], "the ends")


func test_a_player_who_turns_to_a_target_can_bring_it_into_full_view():
	var screen = get_viewport().get_visible_rect().size
	var door = add(Sprite2D.new(), {texture = GradientTexture2D.new(), position = screen * Vector2(2, 0.5)})
	add_step(door)
	listens = true
	await start()
	for case in [[1.0, true], [0.9, true], [0.7, false]]:
		door.position.x = screen.x * case[0]
		await frames(3)
		await hand.tap_key(KEY_A)
		check_equal("_input" in take_heard(), case[1], "whether the game has input with the door at %s" % case[0])


func test_a_target_that_passes_beside_the_camera_is_still_awaited():
	var camera = add(Camera3D.new(), {current = true})
	add_step(add(MeshInstance3D.new(), {mesh = SphereMesh.new(), position = Vector3(10, 0, 0)}))
	listens = true
	await start()
	for tenths in range(0, 36, 2):
		camera.rotation_degrees.y = -tenths / 10.0
		await frames()
	await get_tree().create_timer(1.1).timeout
	await hand.tap_key(KEY_A)
	check("_input" in take_heard(), "the game has no input")


class TouchCounter:
	extends Node2D

	var touches = 0

	func _input(event):
		touches += int(event is InputEventScreenTouch and event.pressed)
