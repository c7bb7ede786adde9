extends "res://tests/focus/input_case.gd"
## `block_input`.

var keys = []


func _input(event):
	if event is InputEventKey:
		keys.append(event.pressed)


func add_dialog():
	var dialog = add(AcceptDialog.new(), {exclusive = false})
	dialog.confirmed.connect(heard.append.bind("confirmed"))
	dialog.canceled.connect(heard.append.bind("canceled"))
	dialog.dialog_hide_on_ok = false
	dialog.popup(Rect2i(100, 100, 200, 100))
	return dialog


func try_dialog(dialog):
	await hand.click(Vector2(dialog.position) + middle(dialog.get_ok_button()))
	await hand.tap_key(KEY_ENTER)
	return take_heard()


func test_keys_pass_unless_blocked_while_covered():
	var focus = add_wipe(self, {follow_mouse = true})
	for case in [[false, 1.0, [true, false]], [true, 1.0, []], [true, 0.0, [true, false]]]:
		focus.block_input = case[0]
		focus.intensity = case[1]
		await frames(2)
		keys.clear()
		await hand.tap_key(KEY_A)
		check_equal(keys, case[2], "the keys heard with %s" % [case.slice(0, 2)])


func test_nothing_is_hovered_under_the_wipe():
	var button = add_button("button", Vector2(40, 40), add(CanvasLayer.new(), {layer = 50}))
	var focus = add_wipe(self, {block_input = true})
	await hand.move(middle(button))
	check(button.is_hovered(), "the button is not hovered before")
	await focus.fade_to(1.0)
	await frames(2)
	check(not button.is_hovered(), "the button is hovered with the mouse at rest")
	await hand.move(middle(button))
	check(not button.is_hovered(), "the button is hovered after a move")
	focus.intensity = 0.0
	await hand.click(middle(button))
	check_equal([button.is_hovered(), heard], [true, ["button"]], "the hover and the presses once it is open")


func test_a_tooltip_or_a_click_that_was_under_way_is_called_off():
	var container = add(SubViewportContainer.new(), {stretch = true, size = Vector2(300, 200)})
	var inner = add(SubViewport.new(), {}, container)
	var focus = add_wipe(self, {block_input = true})
	for parent in [inner, self]:
		var button = add_button("button", Vector2(40, 40), parent)
		button.tooltip_text = "Secret"
		var ups = record(button.button_up)
		await frames(2)
		await hand.move(middle(button))
		await until(func(): return get_viewport().get_embedded_subwindows().size() == 1, "the tooltip showed")
		focus.intensity = 1.0
		await frames(3)
		check_equal(get_viewport().get_embedded_subwindows(), [], "the tooltips over the wipe in %s" % parent)
		focus.intensity = 0.0
		await frames(2)
		await hand.move(middle(button))
		await hand.mouse(true)
		focus.intensity = 1.0
		await frames(2)
		await hand.mouse(false)
		check_equal([heard, ups.size()], [[], 1], "the presses, and the number of button_up")
		focus.intensity = 0.0


func test_a_button_that_a_scripts_own_cursor_holds_gets_its_release():
	var button = add_button("button", Vector2(40, 40))
	var ups = record(button.button_up)
	var focus = add_wipe(self, {block_input = true})
	await hand.move(middle(button))
	for is_down in [true, false]:
		var click = InputEventMouseButton.new()
		click.position = middle(button)
		click.button_index = MOUSE_BUTTON_LEFT
		click.pressed = is_down
		get_viewport().push_input(click, true)
		focus.intensity = 1.0
		await frames(2)
	check_equal([heard, ups.size()], [[], 1], "the presses, and the number of button_up")


func test_a_key_that_was_holding_a_button_down_does_not_press_it():
	var focus = add_wipe(self, {block_input = true})
	add_button("button", Vector2(40, 40)).grab_focus()
	await frames(2)
	await hand.key(KEY_ENTER, true)
	focus.intensity = 1.0
	await frames(2)
	await hand.key(KEY_ENTER, false)
	check_equal(heard, [], "the presses")


func test_an_open_dialog_gets_nothing_and_has_the_focus_again_afterwards():
	var focus = add_wipe(self, {block_input = true})
	for is_exclusive in [false, true]:
		var dialog = add_dialog()
		dialog.exclusive = is_exclusive
		await frames(2)
		check_equal(await try_dialog(dialog), ["confirmed", "confirmed"], "what the dialog hears before")
		focus.intensity = 1.0
		await frames(2)
		await hand.tap_key(KEY_ESCAPE)
		await hand.click(Vector2(dialog.position) + Vector2(dialog.size.x - 10, -16))
		check_equal(await try_dialog(dialog), [], "what the dialog hears of Esc, its cross, a click and Enter")
		focus.intensity = 0.0
		await frames(2)
		await hand.tap_key(KEY_ENTER)
		check_equal(take_heard(), ["confirmed"], "what the dialog hears of Enter afterwards")
		check_equal(get_viewport().get_embedded_subwindows(), [dialog], "the windows")
		dialog.free()


func test_a_dialog_that_opens_later_works_only_if_it_shows_over_the_wipe():
	var focus = add_wipe(self, {block_input = true, intensity = 1.0})
	for covers in [false, true]:
		focus.cover_dialogs = covers
		await frames(2)
		var dialog = add_dialog()
		await frames(2)
		check_equal((await try_dialog(dialog)).size(), 0 if covers else 2, "the presses with cover_dialogs %s" % covers)
		dialog.free()


func test_a_wipe_that_is_not_drawn_blocks_and_freezes_nothing():
	var level = add_level()
	var game = add(Player.new(), {keys = keys, process_mode = PROCESS_MODE_ALWAYS})
	var panel = add(Control.new())
	var container = add(SubViewportContainer.new(), {stretch = true, size = Vector2(300, 200)}, panel)
	var properties = {block_input = true, pause_while_covered = true, intensity = 1.0}
	var focus = add_wipe(add(SubViewport.new(), {handle_input_locally = false}, container), properties)
	container.process_mode = PROCESS_MODE_ALWAYS
	set_process_input(false)
	for hidden in [null, focus, container, panel]:
		for node in [focus, container, panel]:
			node.visible = node != hidden
		await frames(2)
		keys.clear()
		await hand.tap_key(KEY_A)
		check_equal([true in game.keys, level.can_process()], [hidden != null, hidden != null], "with %s hidden" % hidden)


func test_input_stays_blocked_through_a_whole_change_and_no_longer():
	add_level()
	var focus = add_wipe(self, {block_input = true, fade_duration = 0.2})
	await frames()
	var results = record(focus.scene_change_finished)
	drive(func(_frame): check(keys.is_empty() or focus.intensity == 0.0, "a key got through"))
	focus.change_scene(NEXT_SCENE)
	await frames()
	while results.is_empty():
		await hand.tap_key(KEY_A)
	keys.clear()
	await frames(3)
	await hand.tap_key(KEY_A)
	check(true in keys, "the game is still deaf")


class Player:
	extends Node

	var keys

	func _unhandled_input(event):
		keys.append(event.pressed)
