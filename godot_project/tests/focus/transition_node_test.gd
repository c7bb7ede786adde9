extends "res://tests/focus/input_case.gd"
## ScreenFocusTransition's own methods.

const DOOR = """var door = "none"
func _ready(): test.heard.append(["ready", door])
"""


func runs_right_to_left_too():
	return false


func test_with_nothing_set_one_call_changes_the_scene_and_hands_over_its_properties():
	for is_in_the_level in [false, true]:
		var level = add_level()
		var transition = add(ScreenFocusTransition.new(), {}, level if is_in_the_level else self)
		Engine.time_scale = 20.0
		check_equal([transition.get_coverage(), get_tree().paused], [0.0, false], "how it starts")
		transition.covered.connect(func(): heard.append(["covered", get_tree().paused]))
		transition.scene_entered.connect(func(scene): heard.append(["scene_entered", scene.door]))
		var ends = record(transition.finished)
		check_equal(await transition.change_scene(scene_file("Cave", DOOR), {door = "west"}), OK, "the result")
		var steps = [["covered", false], ["scene_entered", "west"], ["ready", "west"]]
		check_equal([take_heard(), ends], [steps, [OK]], "what happened")
		await frames(SETTLE)
		check_equal([scene_name(), is_instance_valid(level), get_tree().paused], ["Cave", false, false], "the end")
		check_equal(is_instance_valid(transition), not is_in_the_level, "whether the node is left")
		get_tree().unload_current_scene()


func test_properties_belong_to_their_call_alone():
	add_level()
	var transition = add_transition()
	var cave = scene_file("Cave", DOOR)
	var results = record(transition.change_scene(cave, {door = "interrupted"}))
	results.append(await transition.change_scene(cave, {door = "too soon"}))
	transition.reveal()
	await until(func(): return results.size() == 2, "both calls ended")
	results.sort()
	check_equal(results, [ERR_BUSY, ERR_SKIP], "the results")
	await transition.change_scene(load(cave))
	check_equal(get_tree().current_scene.door, "none", "the door of a later change")
	await transition.reload_scene({door = "east"})
	check_equal(get_tree().current_scene.door, "east", "the door after a reload")


func test_an_unknown_property_gets_a_warning_and_the_rest_are_set():
	var transition = add_transition()
	check_equal(await transition.change_scene(scene_file("Cave", DOOR), {dor = 1, door = "west"}), OK, "the result")
	check_equal(get_tree().current_scene.door, "west", "the door")
	check_logged("dor")


func test_what_is_no_scene_gets_one_message_and_its_error():
	add_level()
	var transition = add_transition()
	var errors = [[7, ERR_INVALID_PARAMETER], ["res://nowhere.tscn", ERR_FILE_NOT_FOUND], [null, ERR_INVALID_PARAMETER]]
	for case in errors + [[PackedScene.new(), ERR_CANT_CREATE]]:
		await transition.cover()
		check_equal(await transition.change_scene(case[0]), case[1], "the result for %s" % [case[0]])
		check_logged("can't change to")
		await until(func(): return transition.get_coverage() == 0.0 and not get_tree().paused, "the game went on")
	check_equal(scene_name(), "Level", "the scene")


func test_a_replaced_node_gives_its_place_to_the_new_scene_and_is_freed():
	var main = add_level()
	for parent in [main, add(SubViewport.new(), {}, main)]:
		var nodes = ["First", "Old", "Last"].map(func(title): return add(Node2D.new(), {name = title}, parent))
		var place = nodes[1].get_index()
		for is_inside in [false, true]:
			var old = parent.get_child(place)
			var transition = add_transition(old if is_inside else self)
			check_equal(await transition.replace_scene(old, scene_file("Cave", DOOR), {door = "west"}), OK, "the result")
			await frames(SETTLE)
			check_equal([parent.get_child(place).door, nodes[2].get_index()], ["west", place + 1], "the new node")
			check_equal([is_instance_valid(old), get_tree().current_scene], [false, main], "the old one and the scene")
			check_equal(take_heard(), [["ready", "west"]], "what the new node saw")


func test_a_node_that_cannot_be_replaced_is_refused():
	var transition = add_transition()
	var outside = Node.new()
	for node in [null, outside, get_tree().root, transition]:
		check_equal(await transition.replace_scene(node, NEXT_SCENE), ERR_INVALID_PARAMETER, "the result")
		check_logged("can't replace")
	var doomed = add(Node.new())
	var results = record(transition.replace_scene(doomed, NEXT_SCENE))
	doomed.free()
	await until(func(): return results == [ERR_INVALID_PARAMETER], "the change failed")
	check_logged("can't replace")
	check_equal([transition.get_coverage(), get_tree().paused], [0.0, false], "the cover and the pause")
	outside.free()


func test_cover_stops_input_and_the_game_until_reveal():
	var button = add_button("button", Vector2(20, 20))
	button.process_mode = PROCESS_MODE_ALWAYS
	var transition = add_transition()
	var level = add_level()
	await transition.cover()
	await frames(2)
	await hand.click(middle(button))
	check_equal([transition.get_coverage(), level.can_process(), heard], [1.0, false, []], "under cover")
	await transition.reveal()
	await hand.click(middle(button))
	check_equal([transition.get_coverage(), level.can_process(), heard], [0.0, true, ["button"]], "afterwards")


func test_it_opens_on_the_next_target_or_warns():
	var transition = add_transition(self, {next_target = "."})
	await transition.change_scene(NEXT_SCENE)
	check_equal(transition.target, get_tree().current_scene, "the target")
	transition.next_target = "Nobody"
	await transition.change_scene(NEXT_SCENE)
	check_equal(transition.target, null, "the target that isn't there")
	check_logged('no "Nobody"')


func test_the_loading_screens_bar_is_found_by_any_name_and_goes_with_the_change():
	var screen = Control.new()
	add(HSlider.new(), {name = "Volume", value = 7.0}, screen).owner = screen
	add(TextureProgressBar.new(), {name = "Hourglass", value = 7.0}, screen).owner = screen
	var scene = PackedScene.new()
	scene.pack(screen)
	screen.free()
	var transition = add_transition(self, {loading_scene = scene, loading_delay = 0.0})
	var part = func(title): return get_tree().root.find_child(title, true, false)
	transition.hold_scene_change()
	var results = record(transition.change_scene(NEXT_SCENE))
	await until(func(): return part.call("Hourglass") and part.call("Hourglass").ratio == 1.0, "the bar filled")
	check_equal(part.call("Volume").value, 7.0, "the slider")
	transition.release_scene_change()
	await until(func(): return results == [OK] and not part.call("Hourglass"), "the screen went")


func test_the_example_swaps_its_room():
	var main = await open("res://examples/transition/transition.tscn")
	var room = main.get_child(0)
	var color = room.color
	main.get_node("Transition").duration = 0.02
	main.get_node("Next").pressed.emit()
	check_equal(await main.get_node("Transition").finished, OK, "the result")
	check(not is_instance_valid(room) and main.get_child(0).color != color, "the room is the same")


func test_it_may_be_freed_at_any_point_of_the_swap():
	var door = "var door:\n\tset(_value):\n\t\ttest.heard.append('door')\n\t\ttest.free_at('door')\n"
	var path = scene_file("Freeing", door + "func _enter_tree():\n\ttest.free_at('enter')\n")
	for moment in ["exit", "enter", "door"]:
		for replaces in [false, true]:
			heard = []
			var holder = add(Node.new())
			var transition = add_transition(holder)
			var level = add(Node.new(), {}, add(Node.new())) if replaces else add_level()
			set_meta("doomed", {moment: holder})
			level.tree_exiting.connect(free_at.bind("exit"))
			if replaces:
				transition.replace_scene(level, path, {door = 1})
			else:
				transition.change_scene(path, {door = 1})
			await until(func(): return not has_meta("doomed"), "it was freed at " + moment)
			await frames(SETTLE)
			check_equal([heard, get_tree().paused], [["door"], false], "the property and the pause, if freed at " + moment)
			get_tree().unload_current_scene()


func free_at(moment):
	var holder = get_meta("doomed", {}).get(moment)
	if holder:
		remove_meta("doomed")
		holder.free()
