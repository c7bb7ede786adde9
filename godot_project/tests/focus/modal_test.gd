extends "res://tests/focus/input_case.gd"
## `spotlight_modal`.

var dark
var lit
var next
var focus
var touches = []


func before():
	super()
	dark = add_button("dark", Vector2(20, 20))
	lit = add_button("lit", Vector2(140, 20))
	add_button("also dark", Vector2(260, 20))
	var callout = add(Panel.new(), {size = Vector2(100, 60)})
	next = add_button("next", Vector2(10, 10), callout)
	focus = add_focus(self, {effect = SPOTLIGHT, spotlight_modal = true, target = lit, callout = callout})
	await frames(3)


func _input(event):
	if event is InputEventScreenTouch or event is InputEventScreenDrag:
		touches.append(event.index)


## The places have been through the window's pixels.
func check_presses(presses, expected):
	check_equal(presses.map(func(place): return place.round()), expected, "the presses outside")


func focused():
	var owner_of_focus = get_viewport().gui_get_focus_owner()
	return String(owner_of_focus.name) if owner_of_focus else ""


func test_clicks_reach_only_the_light_and_the_callout_and_others_are_reported():
	var presses = record(focus.spotlight_pressed_outside)
	for button in [dark, lit, next]:
		await hand.click(middle(button))
		check_equal(button.is_hovered(), button != dark, "the hover of %s" % button.name)
	await hand.wheel(middle(dark), MOUSE_BUTTON_WHEEL_UP)
	await frames(2)
	check_equal(heard, ["lit", "next"], "the buttons pressed")
	check_presses(presses, [middle(dark)])


func test_a_dimmed_button_behind_the_callout_or_in_the_lights_margin_is_out_of_reach():
	focus.spotlight_padding = 150
	await frames(2)
	var in_margin = add_button("in the margin", lit.position + Vector2(85, 0))
	var behind = add_button("behind", focus.callout.position)
	behind.size = focus.callout.size
	for mode in [Control.FOCUS_ALL, Control.FOCUS_NONE]:
		behind.focus_mode = mode
		await frames(2)
		for place in [in_margin.position + Vector2(5, 20), behind.position + Vector2(95, 55), middle(next)]:
			await hand.click(place)
		check_equal(take_heard(), ["next"], "the presses over a button with focus mode %d" % mode)
	behind.focus_mode = Control.FOCUS_ALL
	for move in [KEY_TAB, KEY_TAB, KEY_RIGHT, KEY_DOWN, KEY_DOWN, KEY_LEFT, KEY_UP]:
		await hand.tap_key(move)
		check(focused() in ["lit", "next"], "%s leads to %s" % [OS.get_keycode_string(move), focused()])


func test_what_lies_within_the_targets_own_rectangle_can_be_reached():
	focus.target = add(Control.new(), {position = Vector2(0, 200), size = Vector2(200, 100), mouse_filter = 2})
	var within = add_button("within", Vector2(10, 210))
	await frames(3)
	await hand.click(middle(within))
	check_equal([heard, focused()], [["within"], "within"], "the presses and the focus")


func test_the_wheel_cannot_leave_the_player_without_the_lit_control():
	var list = add(ScrollContainer.new(), {position = Vector2(20, 150), size = Vector2(120, 60)})
	var rows = add(VBoxContainer.new(), {}, list)
	for index in 30:
		add(Button.new(), {custom_minimum_size = Vector2(80, 40), mouse_filter = Control.MOUSE_FILTER_PASS}, rows)
	focus.target = rows.get_child(12)
	focus.scroll_into_view = true
	focus.glide_duration = 0.0
	var is_whole = func(): return list.get_global_rect().grow(1).encloses(focus.target.get_global_rect())
	await until(is_whole, "it scrolled into view")
	for notch in 12:
		await hand.wheel(list.get_global_rect().get_center(), MOUSE_BUTTON_WHEEL_DOWN)
		await frames()
	await until(func(): return list.get_global_rect().intersects(focus.target.get_global_rect()), "it can be reached")


func test_a_mouse_button_with_no_name_is_a_press_like_any_other():
	var presses = record(focus.spotlight_pressed_outside)
	await hand.click(middle(dark), 12)
	await frames(2)
	check_presses(presses, [middle(dark)])


func test_a_finger_counts_where_it_comes_down():
	var presses = record(focus.spotlight_pressed_outside)
	for finger in [[0, dark, lit], [1, lit, dark]]:
		await hand.touch(finger[0], middle(finger[1]))
		await hand.slide(finger[0], middle(finger[2]))
	check_equal(touches, [1, 1], "the fingers that the game heard")
	check_presses(presses, [middle(dark)])
	for finger in 2:
		await hand.lift(finger)


func test_the_light_on_a_point_is_round():
	focus.callout = null
	focus.target = add(Node2D.new(), {position = Vector2(300, 250)})
	focus.spotlight_radius = 50.0 * 1080.0 / get_viewport().get_visible_rect().size.y
	var presses = record(focus.spotlight_pressed_outside)
	await frames(2)
	for offset in [Vector2(47, 0), Vector2(53, 0), Vector2(33, 33), Vector2(38, 38)]:
		await hand.click(focus.target.position + offset)
	await frames(2)
	check_presses(presses, [Vector2(353, 250), Vector2(338, 288)])


func test_the_focus_goes_round_what_can_be_reached_and_never_touches_the_dark():
	for button in [dark, get_node("also dark")]:
		button.focus_entered.connect(heard.append.bind("strayed"))
	var moves = [
		hand.tap_key.bind(KEY_TAB),
		hand.tap_key.bind(KEY_TAB, {shift_pressed = true}),
		hand.tap_key.bind(KEY_LEFT),
		hand.tap_key.bind(KEY_RIGHT),
		hand.tap_pad.bind(JOY_BUTTON_DPAD_LEFT),
		hand.tap_pad.bind(JOY_BUTTON_DPAD_UP),
	]
	await hand.tap_pad(JOY_BUTTON_DPAD_DOWN)
	check_equal(focused(), "lit", "the focus after the first move")
	for index in moves.size():
		for expected in ["next", "lit"]:
			await moves[index].call()
			check_equal(focused(), expected, "the focus after move %d" % index)
	await hand.tap_key(KEY_ENTER)
	check_equal(heard, ["lit"], "what the buttons heard")


func test_a_focus_in_the_dark_is_brought_back_before_it_can_act():
	dark.grab_focus()
	await frames(2)
	check_equal(focused(), "lit", "the focus")
	dark.grab_focus()
	await hand.tap_key(KEY_ENTER)
	check(not "dark" in heard, "Enter pressed the button in the dark")


func test_it_reaches_into_a_sub_viewport():
	var container = add(SubViewportContainer.new(), {position = Vector2(300, 200), size = Vector2(300, 100)})
	var inner = add(SubViewport.new(), {size = Vector2i(300, 100), handle_input_locally = false}, container)
	var buttons = [add_button("inner dark", Vector2(10, 10), inner), add_button("inner lit", Vector2(200, 10), inner)]
	focus.callout = null
	focus.target = buttons[1]
	await frames(3)
	for button in buttons:
		await hand.click(container.position + middle(button))
	check_equal(take_heard(), ["inner lit"], "what the buttons heard of two clicks")
	buttons[0].grab_focus()
	await hand.tap_key(KEY_ENTER)
	check_equal(heard, ["inner lit"], "what they heard of Enter")


func test_a_lit_text_field_keeps_its_arrow_keys():
	var field = add(LineEdit.new(), {name = "field", text = "abc", position = Vector2(140, 120)})
	focus.target = field
	await frames(2)
	field.grab_focus()
	field.caret_column = 2
	await hand.tap_key(KEY_LEFT)
	check_equal([focused(), field.caret_column], ["field", 1], "the focus and the caret")


func test_the_focus_is_given_back_afterwards():
	focus.intensity = 0.0
	focus.callout = null
	focus.target = add(Node2D.new(), {position = Vector2(300, 250)})
	await frames(2)
	dark.grab_focus()
	focus.intensity = 1.0
	await frames(3)
	check_equal(focused(), "", "the focus with nothing to give it to")
	focus.spotlight_modal = false
	await frames(2)
	check_equal(focused(), "dark", "the focus afterwards")


func test_an_exception_works_in_the_dark():
	focus.spotlight_exceptions = [dark]
	await frames(2)
	await hand.click(middle(dark))
	await hand.click(middle(get_node("also dark")))
	check_equal([heard, focused()], [["dark"], "dark"], "the buttons pressed, and the focus")


func test_input_passes_when_there_is_no_way_on_or_nothing_is_drawn():
	focus.callout = null
	var endings = [
		func(): focus.intensity = 0.0,
		func(): focus.visible = false,
		func(): focus.effect = ScreenFocusController.EFFECT_BLUR,
		func(): focus.target.hide(),
		func(): focus.target.free(),
		func(): focus.free(),
	]
	for index in endings.size():
		var fresh = {intensity = 1.0, visible = true, effect = SPOTLIGHT, target = add_button("step", Vector2(140, 120))}
		for property in fresh:
			focus.set(property, fresh[property])
		await frames(2)
		await hand.click(middle(dark))
		endings[index].call()
		await frames(2)
		await hand.click(middle(dark))
		check_equal(take_heard(), ["dark"], "the presses before and after ending %d" % index)
