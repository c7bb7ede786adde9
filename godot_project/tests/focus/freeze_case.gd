extends "res://tests/focus/changer_case.gd"
## `pause_while_covered`: what stands still under a wipe, whose the pause is, and the world that it opens on.
## A file for each class runs them.

const COUNTER = "var ticks = 0\nfunc _physics_process(_delta):\n\tticks += 1\n"


func before():
	super()
	focus = add_changer()


func physics_ticks(count):
	for tick in count:
		await get_tree().physics_frame
	await frames()


## Whether the scene's script runs, and whether a body falls.
func life():
	var scene = get_tree().current_scene
	var ticks = scene.ticks
	var rock = add_body("RigidBody2D", scene)
	await physics_ticks(4)
	var signs = [scene.ticks > ticks, rock.position.y > 0.0]
	rock.free()
	return signs


func test_the_old_scene_stands_still_while_the_tree_and_the_music_run_on():
	if lacks_physics():
		return
	var level = await open(scene_file("Old", COUNTER))
	var songs = [level, self].map(
		func(parent): return add(AudioStreamPlayer.new(), {stream = AudioStreamGenerator.new(), autoplay = true}, parent)
	)
	var always = add(Node.new(), {process_mode = PROCESS_MODE_ALWAYS}, level)
	for parent in [level, always]:
		var values = {wait_time = 0.1, autostart = true, process_mode = PROCESS_MODE_PAUSABLE}
		add(Timer.new(), values, parent).timeout.connect(heard.append.bind("timer"))
	level.create_tween().tween_callback(heard.append.bind("tween")).set_delay(0.1)
	change(scene_file("New", COUNTER), "", 0.4)
	await frames(2)
	check_equal(await life(), [false, false], "the life of the old scene")
	while scene_name() == "Old":
		check(not get_tree().paused and always.can_process(), "the tree is paused")
		check(songs.all(func(song): return song.playing and not song.stream_paused), "the music is silent")
		await frames()
	check_equal(heard, [], "what went on under the wipe")
	await finished()
	check_equal(await life(), [true, true], "the life of the new scene")
	songs[1].stop()
	# The mixer lets go of a sound on its own thread.
	await get_tree().create_timer(0.15).timeout


func test_a_scene_that_is_saved_under_cover_has_its_own_process_modes():
	var level = add_level()
	var parts = [level, add(AudioStreamPlayer.new(), {}, level), add(Node.new(), {process_mode = 1}, level)]
	var save = func(): heard.append(parts.map(func(node): return node.process_mode))
	await shut()
	save.call()
	await frames(2)
	check(not level.can_process(), "the scene runs under the wipe")
	covered().connect(save)
	level.tree_exiting.connect(save)
	change(NEXT_SCENE)
	await finished()
	check_equal(heard, [[0, 0, 1], [0, 0, 1], [0, 0, 1]], "the modes after the cover, in its signal, and on leaving")


func test_a_scene_that_is_packed_or_duplicated_while_it_is_frozen_runs_again():
	var level = add_level()
	var menu = add(Node.new(), {name = "Menu", process_mode = PROCESS_MODE_ALWAYS}, level)
	var parts = [
		menu,
		add(AudioStreamPlayer.new(), {name = "Music"}, level),
		add(load(NEXT_SCENE).instantiate(), {process_mode = PROCESS_MODE_PAUSABLE}, menu),
	]
	for part in parts:
		part.owner = level
	var modes_of = func(scene): return ([scene] + scene.find_children("*", "", true, false)).map(
		func(node): return [node.process_mode, node.ready.get_connections().size()]
	)
	var own = modes_of.call(level)
	await shut()
	await frames(2)
	check(not level.can_process(), "the scene runs under the wipe")
	var packed = PackedScene.new()
	packed.pack(level)
	var file = write_file("saved.tscn", "")
	ResourceSaver.save(packed, file)
	var copies = [load(file).instantiate(), level.duplicate()]
	await reveal()
	await frames(2)
	for scene in [level] + copies.map(add):
		check_equal(modes_of.call(scene), own, "the modes and the connections of %s" % scene)


func test_a_frozen_scene_with_an_unnamed_sound_is_duplicated_with_no_error():
	var level = add_level()
	add(AudioStreamPlayer.new(), {}, level)
	await shut()
	await frames(2)
	var copy = level.duplicate()
	await reveal()
	await frames(2)
	check(add(copy).get_child(-1).can_process(), "the copy's sound is stopped")


func test_a_mode_that_the_game_sets_under_cover_stays():
	var level = add_level()
	await shut()
	await frames(2)
	level.process_mode = PROCESS_MODE_DISABLED
	await reveal()
	check_equal(level.process_mode, PROCESS_MODE_DISABLED, "the mode")


func test_a_pause_that_the_game_asks_for_in_mid_wipe_is_kept():
	if lacks_physics():
		return
	for was_paused in [false, true]:
		for moment in ["closing", "opening"]:
			var level = await open(scene_file("Old", COUNTER))
			get_tree().paused = was_paused
			change(scene_file("New", COUNTER), "", 0.15)
			await frames(3)
			var ticks = level.ticks
			if moment == "opening":
				await until(func(): return scene_name() == "New" and coverage() < 1.0, "it began to open")
			else:
				level.tree_exiting.connect(func(): check_equal(level.ticks, ticks, "the old scene's ticks"))
			get_tree().paused = true
			await finished()
			check_equal([get_tree().paused, await life()], [true, [false, false]], "a pause while %s" % moment)
			get_tree().paused = false
			check_equal(await life(), [true, true], "the life once the game has unpaused")


func test_a_change_from_a_pause_menu_opens_on_a_running_scene_unless_it_fails():
	var level = await open(scene_file("Old", COUNTER))
	get_tree().paused = true
	var ticks = level.ticks
	change(write_file("broken.tscn", "[gd_scene"), "", 0.1)
	await finished()
	check_logged("can't change to")
	excuse_logged("broken.tscn")
	check_equal([get_tree().paused, level.ticks], [true, ticks], "the pause and the ticks after a failure")
	level.tree_exiting.connect(func(): heard.append(level.ticks))
	change(NEXT_SCENE, "", 0.1)
	await finished()
	check_equal([get_tree().paused, heard], [false, [ticks]], "the pause, and the old scene's ticks")


func test_covering_leaves_the_games_pause_as_it_is():
	for is_paused in [true, false]:
		get_tree().paused = true
		await shut()
		get_tree().paused = is_paused
		await reveal()
		check_equal(get_tree().paused, is_paused, "the pause")


func test_the_game_runs_again_however_the_cover_ends():
	if lacks_physics():
		return
	await open(scene_file("Level", COUNTER))
	var endings = [open_at_once, func(): focus.pause_while_covered = false, func(): focus.free()]
	if uses_controller():
		endings += [func(): focus.visible = false, func(): focus.effect = SPOTLIGHT]
	for index in endings.size():
		focus = add_changer()
		await shut()
		await frames(2)
		check_equal(await life(), [false, false], "the life under the wipe")
		endings[index].call()
		await frames(3)
		check_equal(await life(), [true, true], "the life after ending %d" % index)
		if is_instance_valid(focus):
			focus.free()


func test_overlapping_wipes_hold_the_game_until_the_last_opens():
	var level = add_level()
	var wipes = [focus, add_changer()]
	for step in [[0, shut], [1, shut], [0, reveal], [1, reveal]]:
		focus = wipes[step[0]]
		await step[1].call()
		await frames(2)
		heard.append(level.can_process())
	check_equal(heard, [false, false, false, true], "whether the scene runs after each step")


func test_a_node_that_hears_of_the_freeze_may_open_or_free_the_wipe():
	for reaction in [open_at_once, func(): focus.free()]:
		var level = add(PauseListener.new(), {on_pause = reaction}, add_level())
		shut(0.2)
		await until(func(): return level.has_heard, "it heard")
		await frames(3)
		check(level.can_process(), "the scene stands still")
		get_tree().unload_current_scene()


func test_it_opens_once_the_camera_has_arrived():
	var code = """var camera = Camera2D.new()
var player = Node2D.new()
func _ready():
	add_child(player)
	camera.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	add_child(camera)
	camera.position_smoothing_enabled = %s
	camera.reset_smoothing()
	player.position = Vector2(2000, 500)
func _physics_process(delta):
	camera.position = camera.position.lerp(player.position, %s)
"""
	var check_arrived = func(what):
		await until(func(): return coverage() < 1.0, "it began to open")
		var place = get_tree().current_scene.player.get_global_transform_with_canvas().origin
		check_near(place, get_viewport().get_visible_rect().get_center(), 16.0, "the player, with " + what)
		await until(func(): return coverage() == 0.0, "it opened")
	for kind in [["the engine's smoothing", "true", "1.0"], ["a script's smoothing", "false", "8.0 * delta"]]:
		get_tree().physics_interpolation = kind[1] == "true"
		change(scene_file("Far", code % kind.slice(1)))
		await focus.scene_entered
		await check_arrived.call(kind[0])
		await shut()
		get_tree().current_scene.player.position = Vector2.ZERO
		reveal()
		await check_arrived.call(kind[0] + ", in a respawn")


func test_no_new_door_finds_a_lasting_player_in_the_old_place():
	if lacks_physics():
		return
	for kind in [["2D", Vector2(300, 0)], ["3D", Vector3(300, 0, 0)]]:
		for moment in ["covered", "ready", "a frame later", "a hold"]:
			var player = add_body("CharacterBody" + kind[0], self)
			await physics_ticks(2)
			var arrive = func(scene):
				var door = add_body("Area" + kind[0], scene)
				door.body_entered.connect(heard.append)
				focus.hold_scene_change()
				await scene.ready
				await frames({"a frame later": 1, "a hold": 20}.get(moment, 0))
				player.position = kind[1]
				focus.release_scene_change()
			focus.scene_entered.connect(arrive, CONNECT_ONE_SHOT)
			if moment == "covered":
				covered().connect(player.set_position.bind(kind[1]), CONNECT_ONE_SHOT)
			change(NEXT_SCENE)
			await finished()
			check_equal(take_heard(), [], "who tripped the door, in %s, if moved in %s" % [kind[0], moment])
			player.position *= 0.0
			await physics_ticks(4)
			check_equal(take_heard(), [player], "who walked in")
			player.free()
			get_tree().unload_current_scene()


class PauseListener:
	extends Node

	var on_pause
	var has_heard = false

	func _notification(what):
		if what == NOTIFICATION_PAUSED and not has_heard:
			has_heard = true
			on_pause.call()
