extends "res://tests/focus/freeze_case.gd"
## Holding the game still with ScreenFocusTransition.


func test_replacing_a_level_freezes_only_that_and_ends_a_pause_unless_it_is_part_of_the_menu():
	var main = add_level()
	for mode in [PROCESS_MODE_INHERIT, PROCESS_MODE_WHEN_PAUSED]:
		var old = add(Node.new(), {process_mode = mode}, main)
		focus.duration = 0.1
		get_tree().paused = true
		focus.replace_scene(old, NEXT_SCENE)
		await frames(3)
		var is_menu = mode == PROCESS_MODE_WHEN_PAUSED
		check_equal([old.can_process(), main.can_process()], [is_menu, not is_menu], "what runs as it closes")
		await finished()
		check_equal(get_tree().paused, is_menu, "the pause")
