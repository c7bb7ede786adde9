extends "res://tests/focus/transition_case.gd"
## Fades: their curve, their clock and their signals.


func test_a_fade_follows_its_easing():
	var values = []
	for easing in [Tween.EASE_IN, Tween.EASE_OUT]:
		values.append(add_focus(self, {intensity = 0.0, fade_transition = Tween.TRANS_QUAD, fade_ease = easing}))
		values[-1].fade_to(1.0, 1.0)
	await frames(6)
	var progress = sqrt(values[0].intensity)
	check_between(progress, 0.001, 1.0, "the progress")
	check_near(values[1].intensity, 1.0 - pow(1.0 - progress, 2), 0.01, "the other easing at the same progress")


func test_fades_finish_while_paused_or_stopped():
	var focus = add_focus(self, {fade_duration = 0.05})
	get_tree().paused = true
	await focus.toggle()
	check_equal(focus.intensity, 0.0, "the intensity while paused")
	Engine.time_scale = 0.0
	await focus.toggle()
	check_equal([focus.intensity, focus.is_fading()], [1.0, false], "the state at time scale 0")


func test_a_fade_counts_the_frames_of_a_fixed_rate_at_any_time_scale():
	if not OS.has_feature("editor"):
		return skip("it starts a second engine")
	var output = run_game("count_fade_frames.gd", ["--fixed-fps", "10"])
	check("frames: [21, 21, 21]" in output, "2 s at 10 frames a second is not 20 frames and the first: " + output)


func test_toggle_turns_a_running_fade_around():
	var focus = add_focus(self, {fade_duration = 0.05})
	focus.toggle()
	await focus.toggle()
	check_equal(focus.intensity, 1.0, "the intensity")


func test_only_a_fade_that_reaches_its_goal_is_completed():
	var focus = add_wipe()
	focus.fade_completed.connect(heard.append.bind("completed"))
	focus.fade_finished.connect(heard.append.bind("finished"))
	focus.fade_to(1.0, 100.0)
	focus.intensity = 0.5
	focus.fade_to(1.0, 100.0)
	await focus.fade_to(0.0)
	focus.fade_to(1.0, 100.0)
	remove_child(focus)
	await frames(SETTLE)
	check_equal(heard, ["finished", "finished", "completed", "finished", "finished"], "the signals")
	focus.free()


func test_a_handler_may_start_the_next_fade():
	var focus = add_focus(self)
	focus.fade_finished.connect(focus.fade_to.bind(0.75, 0.01), CONNECT_ONE_SHOT)
	await focus.fade_to(0.0, 0.01)
	await focus.fade_finished
	check_equal(focus.intensity, 0.75, "the intensity")


func test_a_fade_wins_over_one_that_the_last_ones_handler_starts_and_all_report():
	var focus = add_wipe()
	var reports = record(focus.fade_finished)
	focus.fade_finished.connect(focus.fade_to.bind(0.2, 100.0), CONNECT_ONE_SHOT)
	focus.fade_to(1.0, 100.0)
	await focus.fade_to(0.7)
	check_near(focus.intensity, 0.7, 0.001, "the intensity when the waiter resumes")
	await frames()
	check_equal(reports.size(), 3, "the number of reports")


func test_a_looping_fade_goes_on_in_and_out_of_the_tree():
	var focus = ScreenFocusController.new()
	focus.fade_duration = 0.0
	focus.fade_finished.connect(focus.toggle)
	var reports = record(focus.fade_finished)
	focus.toggle()
	for move in [add_child, remove_child, add_child]:
		await frames(8)
		check_between(reports.size(), 2, 9, "the number of fades in 8 frames")
		reports.clear()
		move.call(focus)
	focus.free()
	await frames(SETTLE)


func test_handlers_that_keep_cutting_their_fades_short_get_one_warning():
	var focus = add_wipe()
	var restless = func(): range(3).map(func(_count): return focus.toggle())
	focus.fade_finished.connect(restless)
	focus.toggle()
	focus.toggle()
	await frames(SETTLE)
	focus.fade_finished.disconnect(restless)
	await focus.fade_to(0.0)
	check_logged("keep cutting short")
	check_equal(focus.intensity, 0.0, "the intensity")
