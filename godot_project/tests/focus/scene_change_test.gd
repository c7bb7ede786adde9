extends "res://tests/focus/scene_change_case.gd"
## Scene changes with ScreenFocusController.


func uses_controller():
	return true


func test_it_closes_swaps_and_opens_on_the_new_target():
	var level = add_level()
	focus = add_wipe(level, {target = add_marker(level, Vector2(10, 10)), extra_targets = [level]})
	level.tree_exited.connect(func(): heard.append(focus.intensity))
	focus.target_lost.connect(heard.append.bind("lost"))
	focus.scene_covered.connect(func(): heard.append([focus.intensity, scene_name()]))
	get_tree().paused = true
	check_equal(focus.change_scene(NEXT_SCENE, ^"Player"), OK, "the result")
	check_equal(focus.change_scene(NEXT_SCENE), ERR_BUSY, "the result of a second call")
	check_equal(await focus.scene_change_finished, OK, "the signal's result")
	check_equal([heard, focus.intensity], [[[1.0, "Level"], 1.0], 0.0], "the cover before, at and after the swap")
	check_equal([focus.target, focus.extra_targets], [get_tree().current_scene.get_node("Player"), []], "the targets")
	await frames(2)
	check(not is_instance_valid(focus), "a controller of the old scene goes with it")


func test_targets_that_outlive_the_scene_are_kept():
	var level = add_level()
	var kept = [add(Node2D.new()), add(Node2D.new()), add(Node2D.new(), {}, level)]
	focus = add_wipe(level, {extra_targets = [add(Node2D.new(), {}, level), kept[1], kept[2]]})
	focus.target_path = focus.get_path_to(kept[0])
	focus.scene_covered.connect(kept[2].reparent.bind(self))
	focus.change_scene(NEXT_SCENE)
	await focus.scene_change_finished
	check_equal([focus.target] + focus.extra_targets, kept, "the targets")


func test_it_goes_to_a_packed_scene_and_reloads():
	add_level()
	focus = add_wipe()
	check_equal(focus.change_scene_to_packed(load(NEXT_SCENE), "Player"), OK, "the result")
	check_equal([await result_of(focus), scene_name()], [OK, "NextLevel"], "the result and the scene")
	var first = get_tree().current_scene
	check_equal(focus.reload_scene("Player"), OK, "the result of reloading")
	check_equal([await result_of(focus), scene_name()], [OK, "NextLevel"], "the result and the scene")
	check(not is_instance_valid(first), "the first copy is still there")
	check_equal(focus.target, get_tree().current_scene.get_node("Player"), "the target")


func test_a_refusal_reopens_a_wipe_and_leaves_any_other_effect_alone():
	add_level()
	focus = add_wipe()
	var refusals = [
		[focus.change_scene.bind("res://missing.tscn"), ERR_FILE_NOT_FOUND],
		[focus.change_scene.bind("res://tests/run.gd"), ERR_FILE_NOT_FOUND],
		[focus.change_scene.bind(""), ERR_FILE_NOT_FOUND],
		[focus.change_scene_to_packed.bind(null), ERR_INVALID_PARAMETER],
		[focus.change_scene_to_packed.bind(PackedScene.new()), ERR_CANT_CREATE],
		[focus.reload_scene, ERR_UNCONFIGURED],
	]
	for refusal in refusals:
		for effect in [WIPE, SPOTLIGHT]:
			focus.effect = effect
			focus.intensity = 1.0
			check_equal([refusal[0].call(), await result_of(focus)], [refusal[1], refusal[1]], "the result and the signal")
			check_logged("can't")
			var expected = [effect, 0.0 if effect == WIPE else 1.0, "Level"]
			check_equal([focus.effect, focus.intensity, scene_name()], expected, "the effect, the cover and the scene")


func test_a_scenes_scripts_may_use_the_controller_at_every_stage():
	focus = add_wipe(self, {fade_duration = 0.03125})
	var code = 'static var loaded = Engine.get_meta("test").focus.fade_duration\n'
	for moment in ["_init", "_enter_tree", "_ready", "_exit_tree"]:
		code += "func %s():\n\ttest.focus.wipe_border += loaded\n\ttest.focus.get_target_uv()\n" % moment
	for in_background in [true, false]:
		focus.load_in_background = in_background
		focus.wipe_border = 0.0
		for path in [scene_file("Reader", code), NEXT_SCENE]:
			focus.change_scene(path)
			await result_of(focus)
		check_equal(focus.wipe_border, 0.125, "the sum of what the scene read")
