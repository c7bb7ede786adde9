extends "res://tests/focus/focus_case.gd"
## The scenes in examples/, as a game would run them.

var screen


func open(title):
	screen = add_screen(Vector2i(480, 270))
	var scene = add(load("res://examples/%s/%s.tscn" % [title, title]).instantiate(), {}, screen)
	await frames(2)
	return scene


func click(point):
	for pressed in [true, false]:
		var event = InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = pressed
		event.position = point
		screen.push_input(event)


func test_the_crosshair_is_on_the_mouse():
	await open("crosshair")
	add_backdrop(screen)
	click(Vector2(90, 200))
	check_near(find_crosshair(await capture(screen)), Vector2(90, 200), 0.5, "the crosshair")


func test_the_markers_show_a_mark_and_an_arrow():
	var scene = await open("markers")
	var focus = scene.get_node("Focus")
	scene.get_node("AnimationPlayer").stop()
	scene.get_node("Sun").hide()
	check_equal([focus.is_target_on_screen(0), focus.is_target_on_screen(1)], [true, false], "which is on screen")
	var gold = bright_box(await capture(screen))
	check(gold.position.x < 240 and gold.end.x > 460, "the mark and the arrow span %s" % gold)


func test_the_tutorial_step_waits_for_its_button():
	var scene = await open("tutorial_step")
	var focus = scene.get_node("Focus")
	check(scene.get_node("Hint").position.y > scene.get_node("Map").get_rect().end.y, "the hint is not under the button")
	scene.get_node("Shop").pressed.connect(check.bind(false, "the shop opened"))
	click(scene.get_node("Shop").get_rect().get_center())
	check(not focus.is_fading(), "the step ended")
	click(scene.get_node("Map").get_rect().get_center())
	check(focus.is_fading() and not scene.get_node("Hint").visible, "the step did not end")
