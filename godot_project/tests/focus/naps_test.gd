extends "res://tests/focus/focus_case.gd"
## A node that has long been idle skips frames. It shows all the same on the frame on which it is asked to.

const NAPPING = 13

var screen


func before():
	screen = add_screen(Vector2i(96, 64))
	add_backdrop(screen, Color.RED)


func is_dark():
	return (await capture(screen)).get_pixel(2, 2).r < 0.9


func test_a_controller_shows_at_once():
	var fade = {effect = ScreenFocusController.EFFECT_WIPE}
	var cases = [
		[{intensity = 0.0}, func(focus): focus.intensity = 1.0],
		[{intensity = 0.0}, func(focus): focus.fade_to(1.0, 0.0)],
		[{visible = false}, func(focus): focus.visible = true],
	]
	for index in cases.size():
		var focus = add_focus(screen, fade.merged(cases[index][0]))
		await frames(NAPPING)
		cases[index][1].call(focus)
		check(await is_dark(), "case %d doesn't show" % index)
		focus.free()


func test_a_transition_closes_at_once():
	var target = add(Node2D.new(), {position = Vector2(2, 2)}, screen)
	var wipe = add(ScreenFocusTransition.new(), {duration = 0.0, target = target}, screen)
	await wipe.cover()
	await wipe.reveal()
	await frames(NAPPING)
	target.free()
	wipe.cover()
	check(await is_dark(), "the wipe doesn't show")


func test_a_tour_starts_at_once():
	var tour = add(ScreenFocusTour.new(), {}, screen)
	tour.add_step(null, "Title", "Text")
	await frames(NAPPING)
	tour.start()
	await frames(3)
	check(tour.find_child("Card", true, false) != null, "there is no card")
