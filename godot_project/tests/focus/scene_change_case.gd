extends "res://tests/focus/changer_case.gd"
## The scene changes that both classes make alike. A file for each class runs them.


func test_a_node_outside_the_scene_stays():
	add_level()
	focus = add_changer()
	for next_target in ["Nobody", "Player"]:
		change(NEXT_SCENE, next_target, 0.0)
		await finished()
	check_logged('no "Nobody"')
	await frames(2)
	check_equal([focus.get_parent(), scene_name()], [self, "NextLevel"], "the parent and the scene")


func test_a_scene_that_fails_leaves_the_game_open_running_and_listening():
	var level = add_level()
	focus = add_changer(level)
	var rootless = '[gd_scene format=3]\n[node name="Child" type="Node" parent="Nowhere"]\n'
	for case in [["[gd_scene", ERR_FILE_CORRUPT], [rootless, ERR_CANT_CREATE]]:
		for in_background in [true, false]:
			focus.load_in_background = in_background
			change(write_file("broken.tscn", case[0]))
			check_equal(await result_of(focus), case[1], "the signal's result")
			check_logged("can't change to")
			["broken.tscn", "Invalid scene", "new_scene"].map(excuse_logged)
			check_equal([coverage(), get_tree().current_scene.can_process()], [0.0, true], "the cover, and whether it runs")
			check_equal([focus.get_parent(), get_tree().current_scene], [level, level], "the parent and the scene")


func test_a_fade_calls_off_a_change_that_is_closing():
	add_level()
	focus = add_changer()
	change(NEXT_SCENE, "", 100.0)
	var results = record(finished())
	await reveal()
	await frames(SETTLE)
	check_equal([results, scene_name()], [[ERR_SKIP], "Level"], "the results and the scene")


func test_a_node_that_leaves_the_tree_comes_back_open():
	focus = add_changer()
	change(NEXT_SCENE, "", 100.0)
	focus.reparent(add_level())
	check_equal([await result_of(focus), coverage()], [ERR_SKIP, 0.0], "the result and the cover")


func test_it_opens_on_a_scene_that_frees_itself_or_passes_on():
	focus = add_changer()
	var passes_on = 'get_tree().change_scene_to_file.call_deferred("%s")' % NEXT_SCENE
	for case in [["queue_free()", "", ""], [passes_on, "Player", "NextLevel"]]:
		change(scene_file("Launcher", "func _ready():\n\t" + case[0]), case[1])
		check_equal([await result_of(focus), coverage(), scene_name()], [OK, 0.0, case[2]], "after " + case[0])


func test_a_new_scene_may_redirect_without_being_seen():
	focus = add_changer()
	for moment in ["_ready", "_enter_tree"]:
		var code = 'func %s():\n\ttest.change("%s")\n' % [moment, NEXT_SCENE]
		code += "func _exit_tree():\n\ttest.heard.append([test.coverage(), get_tree().paused])"
		var results = record(finished())
		change(scene_file("Locked", code), "Nobody")
		await until(func(): return results.size() == 2, "both changes ended")
		check_equal([heard, results, scene_name()], [[[1.0, false]], [OK, OK], "NextLevel"], "from " + moment)
		check_equal([coverage(), get_tree().current_scene.can_process()], [0.0, true], "the cover, and whether it runs")
		heard.clear()


func test_a_change_may_be_chained_from_the_last_ones_signal():
	for flags in [0, CONNECT_DEFERRED]:
		get_tree().unload_current_scene()
		focus = add_changer(add_level())
		var results = record(finished())
		finished().connect(change.bind(NEXT_SCENE).unbind(1), CONNECT_ONE_SHOT | flags)
		change(scene_file("Title"))
		await until(func(): return not is_instance_valid(focus), "the node went")
		check_equal([results, scene_name()], [[OK, OK], "NextLevel"], "the results and the scene")


func test_the_node_may_be_the_scenes_root():
	focus = add_changer(get_tree().root, {name = "NextLevel"})
	get_tree().current_scene = focus
	var logo = add(Sprite2D.new(), {}, focus)
	change(NEXT_SCENE)
	check_equal([await finished(), scene_name()], [OK, "NextLevel"], "the result and the scene")
	check(not is_instance_valid(logo), "the old scene's nodes are still there")
	await frames(2)
	check(not is_instance_valid(focus), "the node is still there")


func test_the_game_sets_the_new_scene_up_before_it_is_ready_or_seen():
	focus = add_changer(add_level())
	focus.scene_entered.connect(func(scene): scene.door = "north")
	var code = 'var door = "none"\nfunc _ready():\n\ttest.heard.append([door, test.coverage()])'
	change(scene_file("Hall", code))
	await result_of(focus)
	check_equal(heard, [["north", 1.0]], "the door and the cover in _ready")


func test_holds_keep_the_cover_before_the_swap_and_after_it():
	add_level()
	focus = add_changer()
	focus.hold_scene_change()
	covered().connect(focus.hold_scene_change)
	focus.scene_entered.connect(focus.hold_scene_change.unbind(1))
	change(NEXT_SCENE, "", 0.0)
	for scene in ["Level", "Level", "NextLevel"]:
		await frames(8)
		check_equal([coverage(), scene_name()], [1.0, scene], "the cover and the scene while held")
		focus.release_scene_change()
	check_equal([await result_of(focus), coverage()], [OK, 0.0], "the result and the cover")


func test_a_stray_release_or_an_abandoned_hold_stops_no_change():
	focus = add_changer()
	focus.release_scene_change()
	check_logged("no hold to end")
	change(NEXT_SCENE)
	focus.hold_scene_change()
	open_at_once()
	change(NEXT_SCENE)
	check_equal(await result_of(focus), OK, "the result")


func test_a_slow_frame_does_not_eat_the_opening():
	focus = add_changer()
	var code = """var frames = 0
func _process(_delta):
	frames += int(test.coverage() < 1.0)
	if frames == 1:
		OS.delay_msec(400)
"""
	for time_scale in [1.0, 0.0]:
		Engine.time_scale = time_scale
		await shut()
		change(scene_file("Slow", code), "", 0.4)
		await focus.scene_entered
		await until(func(): return coverage() < 1.0, "it began to open")
		await frames(4)
		check_between(coverage(), 0.1, 0.999, "the cover after the stall at time scale %d" % time_scale)
