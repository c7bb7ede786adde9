extends "res://tests/focus/transition_case.gd"

var stage
var hero
var door
var focus


func before():
	super()
	stage = add(Node2D.new())
	focus = add_focus(stage, {name = "Focus"})
	hero = add(Node2D.new(), {name = "Hero", position = Vector2(10, 10)}, stage)
	door = add(Node2D.new(), {name = "Door", position = Vector2(50, 30)}, stage)
	stage.get_children().map(func(node): node.owner = stage)


func test_an_animation_keys_it():
	var animation = Animation.new()
	var track = animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, "Focus:target_path")
	animation.value_track_set_update_mode(track, Animation.UPDATE_DISCRETE)
	animation.track_insert_key(track, 0.0, ^"../Hero")
	animation.track_insert_key(track, 0.5, ^"../Door")
	var library = AnimationLibrary.new()
	library.add_animation("look", animation)
	var player = add(AnimationPlayer.new(), {callback_mode_process = 2}, stage)
	player.add_animation_library("", library)
	player.play("look")
	for step in [[0.1, hero], [0.5, door]]:
		player.advance(step[0])
		check_equal(focus.target, step[1], "the target")
		check_near(focus.get_target_rect().position, step[1].position, 0.5, "the place")


func test_the_last_of_the_two_to_be_set_counts_and_is_saved():
	for by_path in [true, false]:
		focus.set("target" if by_path else "target_path", hero if by_path else ^"../Hero")
		focus.set("target_path" if by_path else "target", ^"../Door" if by_path else door)
		check_equal([focus.target, focus.target_path], [door, ^"../Door"], "the target and the path")
		var scene = PackedScene.new()
		scene.pack(stage)
		var state = scene.get_state()
		var saved = range(state.get_node_property_count(1)).map(func(index): return state.get_node_property_name(1, index))
		check_equal(saved, [&"target_path" if by_path else &"target"], "what is saved")
		for copy in [scene.instantiate(), stage.duplicate()]:
			add(copy)
			check_equal(copy.get_node("Focus").target, copy.get_node("Door"), "a copy's target")


func test_a_path_waits_for_its_node_and_warns_once():
	focus.target_path = ^"../Boss"
	await frames(3)
	check_logged("leads to no node")
	check_equal([focus.target, focus.get_setup_warnings().size()], [null, 1], "the target and the number of warnings")
	for place in [Vector2(20, 40), Vector2(40, 20)]:
		var boss = add(Node2D.new(), {name = "Boss", position = place}, stage)
		await frames(2)
		check_near(focus.get_target_rect().position, place, 0.5, "the place")
		boss.free()
