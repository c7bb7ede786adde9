extends "res://tests/focus/focus_case.gd"

var screen
var button
var card
var focus


func runs_right_to_left_too():
	return true


## A length of 6 in a property is one pixel here. The card is the only blue thing.
func before():
	screen = add_screen(Vector2i(320, 180))
	add_backdrop(screen, Color.RED)
	button = add_panel(screen, Rect2(140, 40, 40, 20), Color.GREEN)
	card = add_panel(add(Control.new(), {}, screen), Rect2(0, 0, 80, 50), Color.BLUE)
	focus = add_spotlight(screen, button, {callout = card, callout_gap = 30, spotlight_padding = 18})


func drawn_card():
	return bright_box(await capture(screen), 2)


func test_it_keeps_beside_a_moving_target_undimmed_and_whole():
	var sides = []
	focus.callout_side_changed.connect(func(): sides.append(focus.get_callout_side()))
	check_rect(await drawn_card(), Rect2(120, 68, 80, 50), "under the target", 0.0)
	button.position = Vector2(290, 45)
	check_rect(await drawn_card(), Rect2(235, 73, 80, 50), "held to the screen", 0.0)
	button.position = Vector2(140, 140)
	check_rect(await drawn_card(), Rect2(120, 82, 80, 50), "above the target", 0.0)
	button.position = Vector2(20, 20)
	button.size.y = 140
	check_rect(await drawn_card(), Rect2(68, 65, 80, 50), "right of the target", 0.0)
	screen.size = Vector2i(240, 180)
	button.position.x = 180
	check_rect(await drawn_card(), Rect2(92, 65, 80, 50), "left of the target", 0.0)
	check_equal(
		sides,
		[
			ScreenFocusController.CALLOUT_BELOW,
			ScreenFocusController.CALLOUT_ABOVE,
			ScreenFocusController.CALLOUT_RIGHT,
			ScreenFocusController.CALLOUT_LEFT
		],
		"the sides"
	)


func test_it_takes_the_preferred_side_under_any_parent():
	var layer = add(CanvasLayer.new(), {offset = Vector2(30, -20), scale = Vector2(0.5, 0.5)}, screen)
	card.get_parent().reparent(layer, false)
	card.get_parent().position = Vector2(33, 70)
	card.pivot_offset = Vector2(40, 25)
	card.scale = Vector2(2, 1)
	focus.callout_preferred_side = ScreenFocusController.CALLOUT_LEFT
	check_rect(await drawn_card(), Rect2(52, 37.5, 80, 25), "the card")
	check_rect(
		card.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, card.size), await drawn_card(), "its input"
	)


func test_it_is_drawn_as_its_ancestors_say_and_is_given_back():
	await frames()
	var parent = card.get_parent()
	parent.remove_child(card)
	parent.add_child(card)
	await frames()
	check((await drawn_card()).has_area(), "it is dimmed after entering the tree again")
	parent.modulate = Color.BLACK
	check(not (await drawn_card()).has_area(), "its parent's tint is lost")
	parent.modulate = Color.WHITE
	focus.callout = null
	check_near((await capture(screen)).get_pixel(160, 90).b, 0.3, 0.02, "the former callout")
	check_equal(focus.get_callout_side(), ScreenFocusController.CALLOUT_AUTO, "the side with no callout")
	focus.callout = card
	focus.effect = ScreenFocusController.EFFECT_WIPE
	check(not (await drawn_card()).has_area(), "it shows through a wipe")
	focus.effect = ScreenFocusController.EFFECT_SPOTLIGHT
	await frames()
	focus.free()
	parent.position.x = 10
	check_rect(await drawn_card(), Rect2(130, 68, 80, 50), "the card after the controller")


func test_each_unusable_callout_warns_once():
	await frames()
	card.free()
	await frames(3)
	check_logged("Callout was freed")
	var faults = {
		"holds the target": button,
		"Container": add(Control.new(), {}, add(HBoxContainer.new(), {}, screen)),
		"another viewport": add(Control.new()),
	}
	for fault in faults:
		focus.callout = faults[fault]
		var place = focus.callout.position
		await frames(3)
		check_logged(fault)
		check_equal(
			[focus.get_setup_warnings().size(), focus.callout.position], [1, place], "the warnings and its place"
		)
