extends "res://tests/focus/transition_case.gd"
## Who resumes after `await`, and when.

const DYING = """
func die(focus):
	await focus.fade_to(1.0, 100.0)
	test.heard.append("game over")
"""


func test_a_fade_that_is_cut_short_releases_its_waiter_at_once():
	var focus = add_focus(self)
	wait_for(focus.fade_to(0.0, 100.0), "first")
	wait_for(focus.fade_to(0.5, 100.0), "second")
	check_equal(heard, ["first"], "the waiters released by a new fade")
	focus.intensity = 0.3
	check_equal(heard, ["first", "second"], "the waiters released by setting the intensity")


func test_a_waiter_may_free_the_level_however_the_fade_ends():
	var endings = [
		func(focus): focus.intensity = 1.0,
		func(focus): focus.set("intensity", 1.0),
		func(focus): focus.toggle(),
		func(focus): focus.fade_to_radius(50.0),
		func(focus): focus.create_tween().tween_property(focus, "intensity", 1.0, 1.0),
		func(_focus): pass,
	]
	for index in endings.size():
		var level = add(Node.new())
		var focus = add_wipe(level)
		focus.fade_to(1.0, 0.0 if index == endings.size() - 1 else 100.0).connect(level.free, CONNECT_ONE_SHOT)
		endings[index].call(focus)
		await frames(3)
		check(not is_instance_valid(level), "ending %d did not free the level" % index)


func test_a_waiter_dies_with_its_scene_and_one_outside_resumes():
	var leavings = [
		func(_level): get_tree().change_scene_to_file(NEXT_SCENE),
		func(_level): get_tree().create_timer(0.0).timeout.connect(get_tree().change_scene_to_file.bind(NEXT_SCENE)),
		func(_level): get_tree().physics_frame.connect(get_tree().reload_current_scene, CONNECT_ONE_SHOT),
		func(level): level.queue_free(),
		func(level): level.free(),
	]
	for index in leavings.size():
		var level = await open(scene_file("Dying", DYING))
		var focus = add_wipe(level)
		level.die(focus)
		wait_for(focus.fade_finished)
		var reports = record(focus.fade_finished)
		leavings[index].call(level)
		await until(func(): return not reports.is_empty(), "the fade reported")
		await frames(SETTLE)
		check_equal([heard, reports.size()], [["resumed"], 1], "the waiters and reports after leaving %d" % index)
		heard.clear()


func test_a_waiter_dies_with_its_scene_when_the_controller_does_not():
	var focus = add_wipe()
	var leavings = [
		[focus.change_scene.bind(NEXT_SCENE)],
		[get_tree().change_scene_to_file.bind(NEXT_SCENE), focus.fade_to.bind(0.0)],
		[func(): get_tree().current_scene.queue_free(), focus.set_intensity.bind(0.0)],
	]
	for index in leavings.size():
		(await open(scene_file("Dying", DYING))).die(focus)
		wait_for(focus.fade_finished)
		leavings[index].map(func(step): step.call())
		await frames(SETTLE)
		await until(func(): return not focus.is_fading() and focus.intensity == 0.0, "the wipe opened")
		await frames(SETTLE)
		check_equal(heard, ["resumed"], "the waiters after leaving %d" % index)
		heard.clear()


func test_a_waiter_resumes_when_the_change_that_cut_its_fade_short_is_called_off():
	var focus = add_wipe()
	(await open(scene_file("Dying", DYING))).die(focus)
	focus.change_scene(NEXT_SCENE, "", 100.0)
	focus.intensity = 0.0
	await frames(SETTLE)
	check_equal(heard, ["game over"], "the waiters")


func test_a_fade_outside_the_tree_ends_even_if_the_node_is_freed():
	for is_freed in [false, true]:
		var focus = ScreenFocusController.new()
		wait_for(focus.fade_to(0.25, 100.0))
		check_equal([focus.intensity, heard], [0.25, []], "the intensity and the waiters at once")
		if is_freed:
			focus.free()
		await frames(SETTLE)
		check_equal(heard, ["resumed"], "the waiters")
		heard.clear()
		if not is_freed:
			focus.free()


func test_a_fade_that_begins_as_the_node_is_freed_ends_too():
	var focus = add_wipe()
	focus.tree_exited.connect(func(): wait_for(focus.fade_to(1.0)))
	focus.free()
	await frames(SETTLE)
	check_equal(heard, ["resumed"], "the waiters")


func test_a_moved_node_does_not_release_the_next_fades_waiter_with_the_last_ones_signal():
	var focus = add_wipe()
	wait_for(focus.fade_to(1.0, 100.0), "old")
	focus.reparent(add(Node.new()))
	wait_for(focus.fade_to(0.0, 100.0), "new")
	await frames(SETTLE)
	check_equal(heard, ["old"], "the waiters")


func test_a_change_whose_controller_is_freed_still_reports():
	var level = add_level()
	var focus = add_wipe(level)
	focus.change_scene(NEXT_SCENE, "", 100.0)
	focus.queue_free()
	check_equal([await result_of(focus), scene_name()], [ERR_SKIP, "Level"], "the result and the scene")
