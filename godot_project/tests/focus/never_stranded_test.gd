extends "res://tests/focus/transition_case.gd"
## With either class, the player is never left on a covered or paused screen, and the game keeps its own pause.

const HOLDER = "func _ready(): test.changer.hold_scene_change()"

var changer


func after():
	get_tree().paused = false
	await super()


## Runs `case` with each class as `changer`.
func with_each_class(case):
	for make in [add_wipe.bind(self, {pause_while_covered = true, block_input = true}), add_transition]:
		add_level()
		changer = make.call()
		await case.call()
		changer.free()
		get_tree().unload_current_scene()
		await frames(2)
		get_tree().paused = false


func ends():
	return record(changer.finished if changer is ScreenFocusTransition else changer.scene_change_finished)


func coverage():
	return changer.get_coverage() if changer is ScreenFocusTransition else changer.intensity


func check_arrives_in(title, path, is_paused = false):
	var results = ends()
	changer.change_scene(path)
	await until(func(): return OK in results, "%s's change to %s ended" % [changer.get_class(), title])
	await frames(SETTLE)
	check_equal([scene_name(), coverage(), get_tree().paused], [title, 0.0, is_paused], changer.get_class())


func test_a_hold_on_a_refused_change_does_not_stop_the_next():
	var case = func():
		changer.set("effect", ScreenFocusController.EFFECT_CROSSHAIR)
		changer.hold_scene_change()
		changer.change_scene("res://nowhere.tscn")
		check_logged("can't change to")
		await frames(SETTLE)
		await check_arrives_in("Next", scene_file("Next"))
		changer.release_scene_change()
	await with_each_class(case)


func test_a_hold_lapses_when_its_scene_leaves_by_other_means():
	var case = func():
		changer.change_scene(scene_file("Lobby", HOLDER))
		await until(func(): return scene_name() == "Lobby", "the lobby came")
		await frames(SETTLE * 2)
		check_equal(coverage(), 1.0, "the cover while it is held")
		get_tree().change_scene_to_file(scene_file("Menu"))
		await until(func(): return coverage() == 0.0 and not get_tree().paused, "the wipe opened")
	await with_each_class(case)


func test_a_length_that_is_no_finite_number_gets_one_message_and_ends():
	var case = func():
		var property = "duration" if changer is ScreenFocusTransition else "fade_duration"
		changer.set(property, INF)
		await check_arrives_in("Next", scene_file("Next"))
		check_logged(": %s is inf" % property)
	await with_each_class(case)


func test_a_thread_can_open_the_wipe():
	if OS.has_feature("nothreads"):
		return skip("no threads")
	var case = func():
		var is_transition = changer is ScreenFocusTransition
		await (changer.cover() if is_transition else changer.fade_to(1.0))
		var thread = Thread.new()
		thread.start(func(): changer.callv("reveal" if is_transition else "set", [] if is_transition else ["intensity", 0]))
		thread.wait_to_finish()
		await until(func(): return coverage() == 0.0 and not get_tree().paused, "the game went on")
		await check_arrives_in("Next", scene_file("Next"))
	await with_each_class(case)


func test_a_level_that_pauses_as_it_starts_stays_paused():
	var case = func():
		for method in ["_ready", "_enter_tree"]:
			await check_arrives_in("Briefing", scene_file("Briefing", "func %s(): get_tree().paused = true" % method), true)
			get_tree().paused = false
	await with_each_class(case)


func test_a_menu_that_unpauses_after_starting_a_change_gets_a_running_game():
	var case = func():
		get_tree().paused = true
		var results = ends()
		changer.change_scene(scene_file("Next"))
		get_tree().paused = false
		await until(func(): return coverage() == 1.0 or results, "the wipe shut")
		await until(func(): return results == [OK], "the change ended")
		check(not get_tree().paused, "%s leaves the game paused" % changer.get_class())
	await with_each_class(case)


func test_a_scene_change_leaves_the_controllers_settings_alone():
	add_level()
	changer = add_wipe(self, {target_path = ^"/root/Next"})
	await check_arrives_in("Next", scene_file("Next"))
	await check_arrives_in("Next", scene_file("Next"))
	check_equal([changer.target_path, changer.target], [^"/root/Next", get_tree().current_scene], "the target")
	changer.follow_mouse = true
	changer.change_scene(scene_file("Next"), ".")
	await result_of(changer)
	check(changer.follow_mouse, "follow_mouse is off")


func test_a_change_leaves_the_games_connections_where_they_are():
	var case = func():
		var note = heard.append.bind("faded")
		changer.callv("cover" if changer is ScreenFocusTransition else "toggle", [])
		changer.fade_finished.connect(note, CONNECT_ONE_SHOT)
		changer.change_scene(scene_file("Next"))
		check_equal(heard, ["faded"], "what it heard when its fade was cut short")
		heard.clear()
		changer.fade_finished.connect(note, CONNECT_ONE_SHOT)
		changer.fade_finished.disconnect(note)
		var results = ends()
		await until(func(): return results == [OK], "the change ended")
		check_equal(heard, [], "what it heard")
	await with_each_class(case)
