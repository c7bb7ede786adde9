extends "res://tests/focus/transition_case.gd"

## The controller under test, for the scenes' scripts.
var focus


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


func test_a_paused_wipe_opens_on_a_scene_whose_camera_is_in_place():
	var code = """var camera = Camera2D.new()
var player = Node2D.new()
func _ready():
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	player.name = "Player"
	player.position = Vector2(3000, 2000)
	add_child(player)
	add_child(camera)
func _physics_process(_delta):
	camera.position = player.position
func _process(_delta):
	test.heard.append(Engine.get_process_frames())
"""
	focus = add_wipe(self, {pause_while_covered = true})
	for is_interpolated in [false, true]:
		get_tree().physics_interpolation = is_interpolated
		# A change from a scene that has just entered needs no closing, so only the opening is slow.
		focus.change_scene(NEXT_SCENE, "", 0.0)
		await focus.scene_entered
		focus.change_scene(scene_file("Far", code), "Player", 1000.0)
		await focus.scene_entered
		for tick in 4:
			await get_tree().physics_frame
			await frames(2)
		heard.clear()
		await frames(2)
		check_equal([get_tree().paused, heard], [true, []], "the pause, and the frames that the scene then ran")
		var place = get_tree().current_scene.player.get_global_transform_with_canvas().origin
		check_near(place.distance_to(get_viewport().get_visible_rect().get_center()), 0.0, 1.0, "the camera's miss")
		focus.intensity = 0.0
	get_tree().physics_interpolation = false


func test_a_controller_outside_the_scene_stays():
	add_level()
	focus = add_focus(self)
	for round in 2:
		focus.change_scene(NEXT_SCENE, "Nobody", 0.0)
		await focus.scene_change_finished
		check_logged('no "Nobody"')
	await frames(2)
	check_equal([focus.get_parent(), scene_name()], [self, "NextLevel"], "the parent and the scene")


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


func test_a_scene_that_fails_leaves_the_game_open_running_and_listening():
	var level = add_level()
	focus = add_wipe(level, {pause_while_covered = true, block_input = true})
	var rootless = '[gd_scene format=3]\n[node name="Child" type="Node" parent="Nowhere"]\n'
	for case in [["[gd_scene", ERR_FILE_CORRUPT], [rootless, ERR_CANT_CREATE]]:
		for in_background in [true, false]:
			focus.load_in_background = in_background
			check_equal(focus.change_scene(write("broken.tscn", case[0])), OK, "the result")
			check_equal(await result_of(focus), case[1], "the signal's result")
			check_logged("can't change to")
			["broken.tscn", "Invalid scene", "new_scene"].map(excuse_logged)
			check_equal([focus.intensity, get_tree().paused], [0.0, false], "the cover and the pause")
			check_equal([focus.get_parent(), get_tree().current_scene], [level, level], "the parent and the scene")


func test_a_fade_calls_off_a_change_that_is_closing():
	add_level()
	focus = add_wipe()
	focus.change_scene(NEXT_SCENE, "", 100.0)
	var results = record(focus.scene_change_finished)
	await focus.fade_to(0.0)
	await frames(SETTLE)
	check_equal([results, scene_name()], [[ERR_SKIP], "Level"], "the results and the scene")


func test_a_controller_that_leaves_the_tree_comes_back_open():
	focus = add_wipe()
	focus.change_scene(NEXT_SCENE, "", 100.0)
	focus.reparent(add_level())
	check_equal([await result_of(focus), focus.intensity], [ERR_SKIP, 0.0], "the result and the cover")


func test_it_opens_on_a_scene_that_frees_itself_or_passes_on():
	focus = add_wipe()
	var passes_on = 'get_tree().change_scene_to_file.call_deferred("%s")' % NEXT_SCENE
	for case in [["queue_free()", "", ""], [passes_on, "Player", "NextLevel"]]:
		focus.change_scene(scene_file("Launcher", "func _ready():\n\t" + case[0]), case[1])
		check_equal([await result_of(focus), focus.intensity, scene_name()], [OK, 0.0, case[2]], "after " + case[0])


func test_a_new_scene_may_redirect_without_being_seen():
	focus = add_wipe(self, {pause_while_covered = true})
	for moment in ["_ready", "_enter_tree"]:
		var code = 'func %s():\n\ttest.heard.append(test.focus.change_scene("%s"))\n' % [moment, NEXT_SCENE]
		code += "func _exit_tree():\n\ttest.heard.append([test.focus.intensity, get_tree().paused])"
		var results = record(focus.scene_change_finished)
		focus.change_scene(scene_file("Locked", code), "Nobody")
		await until(func(): return results.size() == 2, "both changes ended")
		check_equal([heard, results, scene_name()], [[OK, [1.0, true]], [OK, OK], "NextLevel"], "from " + moment)
		check_equal([focus.intensity, get_tree().paused], [0.0, false], "the cover and the pause")
		heard.clear()


func test_a_change_may_be_chained_from_the_last_ones_signal():
	for flags in [0, CONNECT_DEFERRED]:
		get_tree().unload_current_scene()
		focus = add_wipe(add_level())
		var results = record(focus.scene_change_finished)
		focus.scene_change_finished.connect(focus.change_scene.bind(NEXT_SCENE).unbind(1), CONNECT_ONE_SHOT | flags)
		focus.change_scene(scene_file("Title"))
		await until(func(): return not is_instance_valid(focus), "the controller went")
		check_equal([results, scene_name()], [[OK, OK], "NextLevel"], "the results and the scene")


func test_the_controller_may_be_the_scenes_root():
	focus = add_wipe(get_tree().root, {name = "NextLevel"})
	get_tree().current_scene = focus
	var logo = add(Sprite2D.new(), {}, focus)
	focus.change_scene(NEXT_SCENE)
	check_equal([await focus.scene_change_finished, scene_name()], [OK, "NextLevel"], "the result and the scene")
	check(not is_instance_valid(logo), "the old scene's nodes are still there")
	await frames(2)
	check(not is_instance_valid(focus), "the controller is still there")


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


func test_the_game_sets_the_new_scene_up_before_it_is_ready_or_seen():
	focus = add_wipe(add_level())
	focus.scene_entered.connect(func(scene): scene.door = "north")
	var code = 'var door = "none"\nfunc _ready():\n\ttest.heard.append([door, test.focus.intensity])'
	focus.change_scene(scene_file("Hall", code))
	await result_of(focus)
	check_equal(heard, [["north", 1.0]], "the door and the cover in _ready")


func test_holds_keep_the_cover_before_the_swap_and_after_it():
	add_level()
	focus = add_wipe()
	focus.hold_scene_change()
	focus.scene_covered.connect(focus.hold_scene_change)
	focus.scene_entered.connect(focus.hold_scene_change.unbind(1))
	focus.change_scene_to_packed(load(NEXT_SCENE), "", 0.0)
	for scene in ["Level", "Level", "NextLevel"]:
		await frames(8)
		check_equal([focus.intensity, scene_name()], [1.0, scene], "the cover and the scene while held")
		focus.release_scene_change()
	check_equal([await result_of(focus), focus.intensity], [OK, 0.0], "the result and the cover")


func test_a_stray_release_or_an_abandoned_hold_stops_no_change():
	focus = add_wipe()
	focus.release_scene_change()
	check_logged("no hold to end")
	focus.change_scene(NEXT_SCENE)
	focus.hold_scene_change()
	focus.intensity = 0.0
	focus.change_scene(NEXT_SCENE)
	check_equal(await result_of(focus), OK, "the result")


func test_a_slow_first_frame_does_not_eat_the_opening():
	focus = add_wipe(self, {fade_transition = Tween.TRANS_LINEAR})
	var code = "var frames = 0\nfunc _process(_delta):\n\tframes += 1\n\tif frames == 2:\n\t\tOS.delay_msec(400)"
	for time_scale in [1.0, 0.0]:
		Engine.time_scale = time_scale
		focus.intensity = 1.0
		focus.change_scene(scene_file("Slow", code), "", 0.4)
		await focus.scene_entered
		await frames(4)
		check_between(focus.intensity, 0.1, 0.999, "the cover after the stall at time scale %d" % time_scale)
