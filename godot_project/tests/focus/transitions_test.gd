extends "res://tests/focus/focus_case.gd"

const WIPE = ScreenFocusController.EFFECT_WIPE
const NEXT_SCENE = "res://tests/focus/next_level.tscn"

var released = 0
var heard = []


func runs_in():
	return ["headless"]


func after():
	await frames()
	get_tree().unload_current_scene()


func wait_for(awaited):
	await awaited
	released += 1


func add_level():
	var level = add(Node2D.new(), {}, get_tree().root)
	get_tree().current_scene = level
	return level


func _input(event):
	if event is InputEventKey:
		heard.append(event.pressed)


func test_a_fade_follows_its_easing():
	var values = []
	for easing in [Tween.EASE_IN, Tween.EASE_OUT]:
		values.append(add_focus(self, {intensity = 0.0, fade_transition = Tween.TRANS_QUAD, fade_ease = easing}))
		values[-1].fade_to(1.0, 1.0)
	await frames(8)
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


func test_no_waiter_hangs():
	var focus = add_focus(self)
	wait_for(focus.fade_to(0.0, 100.0))
	wait_for(focus.fade_to(0.5, 100.0))
	check_equal(released, 1, "waiters released by a new fade")
	focus.intensity = 0.3
	check_equal(released, 2, "waiters released by setting the intensity")
	await focus.fade_to(0.9, 0.0)
	wait_for(focus.fade_to(0.0, 100.0))
	await frames()
	focus.free()
	await frames(3)
	check_equal(released, 3, "waiters released by freeing")
	var outside = ScreenFocusController.new()
	await outside.fade_to(0.25, 100.0)
	check_equal(outside.intensity, 0.25, "the intensity outside the tree")
	outside.queue_free()


func test_toggle_turns_a_running_fade_around():
	var focus = add_focus(self, {fade_duration = 0.05})
	focus.toggle()
	await focus.toggle()
	check_equal(focus.intensity, 1.0, "the intensity")


func test_a_handler_may_start_the_next_fade():
	var focus = add_focus(self)
	focus.fade_finished.connect(focus.fade_to.bind(0.75, 0.01), CONNECT_ONE_SHOT)
	await focus.fade_to(0.0, 0.01)
	await focus.fade_finished
	check_equal(focus.intensity, 0.75, "the intensity")


func test_a_waiter_may_free_the_whole_level():
	var level = add(Node.new())
	await add_focus(level).fade_to(0.0, 0.01)
	level.free()
	# As with any node that is freed from its own signal.
	check_logged("while a signal is being emitted")


func test_a_scene_change_closes_swaps_and_opens_on_the_new_target():
	var level = add_level()
	var focus = add_focus(level, {target = add_marker(level, Vector2(10, 10)), effect = WIPE, intensity = 0.0})
	var covers = []
	level.tree_exited.connect(func(): covers.append(focus.intensity))
	focus.target_lost.connect(func(): covers.append("lost"))
	get_tree().paused = true
	check_equal(focus.change_scene(NEXT_SCENE, ^"Player", 0.05), OK, "the result")
	check_equal(focus.change_scene(NEXT_SCENE), ERR_BUSY, "the result of a second call")
	check_equal(await focus.scene_change_finished, OK, "the signal's result")
	check_equal([covers, focus.intensity], [[1.0], 0.0], "the cover at the swap and at the end")
	check_equal(focus.target, get_tree().current_scene.get_node("Player"), "the new target")
	await frames(2)
	check(not is_instance_valid(focus), "a controller of the old scene goes with it")


func test_a_controller_outside_the_scene_stays():
	add_level()
	var focus = add_focus(self)
	for round in 2:
		focus.change_scene(NEXT_SCENE, "Nobody", 0.0)
		await focus.scene_change_finished
		check_logged('no "Nobody"')
	await frames(2)
	check_equal([focus.get_parent(), get_tree().current_scene.name], [self, &"NextLevel"], "the parent and the scene")


func test_a_bad_path_reopens_and_returns_an_error():
	var level = add_level()
	var focus = add_focus(level, {effect = WIPE})
	for path in ["res://missing.tscn", "res://tests/run.gd", ""]:
		focus.intensity = 1.0
		check_equal(focus.change_scene(path, "", 0.02), ERR_FILE_NOT_FOUND, "the result")
		check_equal(await focus.scene_change_finished, ERR_FILE_NOT_FOUND, "the signal's result")
		check_logged("can't change to")
		check_equal([focus.intensity, get_tree().current_scene], [0.0, level], "the cover and the scene")


func test_a_broken_scene_file_reopens():
	FileAccess.open("user://broken.tscn", FileAccess.WRITE).store_string("[gd_scene")
	var level = add_level()
	var focus = add_focus(level)
	focus.change_scene("user://broken.tscn", "", 0.02)
	check_equal(await focus.scene_change_finished, ERR_FILE_CORRUPT, "the signal's result")
	check_logged("can't change to")
	excuse_logged("broken.tscn")
	check_equal([focus.intensity, focus.get_parent()], [0.0, level], "the cover and the parent")
	DirAccess.remove_absolute("user://broken.tscn")


func test_a_fade_calls_off_a_scene_change_that_is_closing():
	var level = add_level()
	var focus = add_focus(level)
	focus.change_scene(NEXT_SCENE, "", 100.0)
	focus.scene_change_finished.connect(heard.append)
	await focus.fade_to(0.0, 0.02)
	await frames(3)
	check_equal([heard, get_tree().current_scene], [[ERR_SKIP], level], "the result and the scene")


func test_input_passes_unless_blocked_while_covered():
	var focus = add_focus(self, {effect = WIPE, follow_mouse = true})
	for case in [[false, 1.0, [true, false]], [true, 1.0, [false]], [true, 0.0, [true, false]]]:
		focus.block_input = case[0]
		focus.intensity = case[1]
		await frames(2)
		heard.clear()
		for pressed in [true, false]:
			var key = InputEventKey.new()
			key.pressed = pressed
			get_viewport().push_input(key)
		check_equal(heard, case[2], "the keys heard with %s" % [case.slice(0, 2)])
