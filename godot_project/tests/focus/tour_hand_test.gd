extends "res://tests/focus/tour_case.gd"
## The card works with every device, in every kind of step, whatever the game does about its focus.

const LEADS_TO = {Back = 0, Next = 2, Skip = -1}
const KINDS = [{}, {interactive = true}, {advance_signal = &"renamed"}, {advance_action = &"left"}]
const THUMB = Vector2(30, 300)


func runs_in():
	return in_browsers_too()


func runs_right_to_left_too():
	return false


func before():
	super()
	add_game()
	[null, map, null].map(add_step)


func start_middle(kind):
	var plain = {interactive = false, advance_signal = &"", advance_action = &""}
	for property in plain:
		tour.get_child(1).set(property, kind.get(property, plain[property]))
	tour.start(1)
	await settle()


## Selects the button as a player would, going by what the card shows.
func select_and_accept(title, uses_pad):
	var tap = hand.tap_pad if uses_pad else hand.tap_key
	if shows("Hint"):
		await tap.call(JOY_BUTTON_BACK if uses_pad else KEY_TAB)
	for attempt in 3:
		var gap = middle(part(title)).x - selection().x
		if absf(gap) > 1.0:
			var ways = [JOY_BUTTON_DPAD_LEFT, JOY_BUTTON_DPAD_RIGHT] if uses_pad else [KEY_LEFT, KEY_RIGHT]
			await tap.call(ways[int(gap > 0.0)])
	await tap.call(JOY_BUTTON_A if uses_pad else KEY_ENTER)


## The middle of the focus ring.
func selection():
	var rings = tour.find_children("*", "Panel", true, false).filter(func(ring): return ring.visible)
	var marked = rings[0] if rings else get_viewport().gui_get_focus_owner()
	return middle(marked) if marked else Vector2.ZERO


func tap_with_thumb_down(title):
	await hand.touch(0, THUMB)
	await hand.tap(middle(part(title)), 1)
	await hand.lift(0)


func check_every_button(kinds):
	var ways = {
		mouse = press,
		finger = func(title): await hand.tap(middle(part(title))),
		second_finger = tap_with_thumb_down,
		keys = select_and_accept.bind(false),
		pad = select_and_accept.bind(true),
	}
	var turn = 0
	for kind in kinds:
		for way in ways:
			await start_middle(kind)
			# Each button comes up for each kind and for each device.
			var titles = LEADS_TO.keys().filter(shows)
			var title = titles[turn % titles.size()]
			turn += 1
			await ways[way].call(title)
			check_equal(tour.get_step_index(), LEADS_TO[title], "the step after %s by %s in %s" % [title, way, kind])
	check_equal(heard, [], "the game's buttons that were pressed")


func test_every_button_works_with_every_device_in_every_kind_of_step():
	await check_every_button(KINDS)


func test_so_it_does_in_a_game_that_takes_its_focus_back_on_every_frame():
	drive(func(_frame): shop.grab_focus())
	await check_every_button(KINDS.slice(0, 2))


func test_so_it_does_over_an_open_dialog():
	var dialog = add(AcceptDialog.new())
	dialog.confirmed.connect(heard.append.bind("confirmed"))
	dialog.popup(Rect2i(300, 100, 300, 150))
	await check_every_button(KINDS.slice(0, 1))
	tour.skip()
	await frames(2)
	await hand.tap_key(KEY_ENTER)
	check_equal([heard, get_viewport().gui_disable_input], [["confirmed"], false], "the dialog afterwards")


func test_so_it_does_in_a_shrunken_sub_viewport():
	var size = get_viewport().get_visible_rect().size
	var container = add(SubViewportContainer.new(), {size = size, stretch = true, stretch_shrink = 2})
	tour.reparent(add(SubViewport.new(), {handle_input_locally = false}, container))
	for kind in KINDS.slice(0, 2):
		for way in [hand.click, hand.tap.bind(1)]:
			await start_middle(kind)
			await hand.touch(0, THUMB)
			await way.call(middle(part("Next")) * 2.0)
			await hand.lift(0)
			check_equal(tour.get_step_index(), 2, "the step after Next in %s" % kind)


func test_a_press_that_slides_off_its_button_does_nothing():
	await start_middle({})
	await hand.drag(middle(part("Next")), middle(part("Title")))
	await hand.swipe(middle(part("Next")), middle(part("Back")), 1)
	check_equal(tour.get_step_index(), 1, "the step")


func test_a_long_text_scrolls_with_every_device():
	tour.get_child(1).text = "A long piece of advice that has to wrap. ".repeat(200)
	var ways = [
		func(): await hand.wheel(middle(part("Text")), MOUSE_BUTTON_WHEEL_DOWN),
		func(): await hand.swipe(middle(part("Text")), middle(part("Text")) - Vector2(0, 60), 1),
		hand.tap_key.bind(KEY_DOWN),
		hand.tap_key.bind(KEY_PAGEDOWN),
		hand.tap_pad.bind(JOY_BUTTON_DPAD_DOWN),
		hand.flick.bind(JOY_AXIS_RIGHT_Y, 1.0),
	]
	for kind in KINDS.slice(0, 2):
		await start_middle(kind)
		var bar = part("Text").get_v_scroll_bar()
		for index in ways.size():
			if index == 2 and kind:
				await hand.tap_key(KEY_TAB)
			var before_it = bar.value
			await ways[index].call()
			check(bar.value > before_it, "way %d doesn't scroll in %s" % [index, kind])


func test_while_the_player_acts_or_a_target_is_awaited_every_key_is_the_games():
	var target = add(Node2D.new(), {position = Vector2(200, 100)})
	for kind in KINDS.slice(1) + [{}]:
		if kind:
			tour.get_child(1).target = target
		else:
			tour.get_child(1).target_path = ^"Nobody"
		await start_middle(kind)
		game.take()
		for code in [KEY_D, KEY_RIGHT, KEY_SPACE, KEY_ENTER, KEY_ESCAPE]:
			await hand.tap_key(code)
		for button in [JOY_BUTTON_A, JOY_BUTTON_B]:
			await hand.tap_pad(button)
		var expected = ["D", "Right", "Space", "Enter", "Escape", "pad 0", "pad 1"]
		check_equal([game.unhandled, tour.get_step_index()], [expected, 1], "the keys and the step in %s" % kind)


func test_the_way_to_the_card_is_a_key_that_the_game_does_not_use_and_cancel_leads_back():
	var tab = InputEventKey.new()
	tab.physical_keycode = KEY_TAB
	InputMap.action_add_event("jump", tab)
	await hand.tap_key(KEY_Q)
	await start_middle({interactive = true})
	check("F6" in part("Hint").text, "the hint is " + part("Hint").text)
	await hand.tap_key(KEY_F6)
	game.take()
	await hand.tap_key(KEY_D)
	await hand.tap_key(KEY_ESCAPE)
	check_equal([game.take(), tour.get_step_index()], [[], 1], "what the game got in the card, and the step")
	await hand.tap_key(KEY_D)
	check("just right" in game.take(), "the game has not got its keys back")


func test_a_pad_with_the_default_map_presses_the_lit_button():
	await start_middle({advance_signal = &"pressed"})
	await hand.tap_pad(JOY_BUTTON_A)
	check_equal([heard, tour.get_step_index()], [["map"], 2], "the presses and the step")


func test_a_screen_reader_finds_the_card():
	await start_middle({})
	check_equal(get_viewport().gui_get_focus_owner(), part("Next"), "the window's focus owner")
	if engine_is_at_least(4, 5):
		var card = part("Card")
		check_equal([card.accessibility_live, card.accessibility_name], [1, "Title\nText"], "what is announced")
