extends "res://tests/focus/tour_case.gd"
## How tours wait for each other and for wipes, how they end, and what is remembered.

const FILE = "user://limelight_tours.cfg"


func runs_right_to_left_too():
	return false


func after():
	DirAccess.remove_absolute(FILE)
	await super()


func add_tour(title, parent = self):
	var another = add(ScreenFocusTour.new(), {remember_as = title}, parent)
	another.add_step(null, title)
	return another


func is_remembered(title):
	var asker = ScreenFocusTour.new()
	asker.remember_as = title
	var answer = asker.is_remembered()
	asker.free()
	return answer


func test_tours_take_turns():
	var tours = [add_tour("first"), add_tour("first"), add_tour("freed"), add_tour("last")]
	var steps = func(): return [0, 1, 3].map(func(index): return tours[index].get_step_index())
	tours.map(func(one): one.start())
	await frames(3)
	check_equal(steps.call(), [0, -1, -1], "the steps at first")
	tours[2].free()
	tours[0].next()
	await frames(3)
	check_equal(steps.call(), [-1, -1, 0], "the steps once the first has ended")


func test_a_tour_waits_for_a_wipe_to_open_and_hides_under_one():
	add_step(shop)
	var wipe = add_transition()
	await wipe.cover()
	tour.start()
	await frames(3)
	check_equal(tour.get_step_index(), -1, "the step under the wipe")
	await wipe.reveal()
	await settle()
	await wipe.cover()
	await hand.tap_key(KEY_ENTER)
	check_equal([shows("Card"), tour.get_step_index()], [false, 0], "the card and the step under a second wipe")
	await wipe.reveal()
	await settle()
	await hand.tap_key(KEY_ENTER)
	check_equal(ends, [true], "the ends")


func test_a_freed_tour_reports_to_those_who_outlive_it():
	var level = await open(scene_file("Level", "func wait(ended):\n\tawait ended\n\ttest.heard.append('doomed')"))
	var doomed = add_tour("doomed", level)
	level.wait(doomed.start())
	wait_for(doomed.finished)
	var results = record(doomed.finished)
	await frames(2)
	get_tree().change_scene_to_file(NEXT_SCENE)
	await frames(SETTLE)
	check_equal([results, heard, is_remembered("doomed")], [[false], ["resumed"], false], "the ends and the waiters")


func test_a_last_step_that_leaves_the_scene_counts_as_completed():
	var kinds = [{advance_signal = &"pressed"}, {interactive = true}, {advance_action = &"ui_accept"}]
	for kind in kinds + [{advance_signal = &"renamed"}]:
		var level = add_level()
		var play = add_button("play", Vector2(200, 20), level)
		play.action_mode = BaseButton.ACTION_MODE_BUTTON_PRESS
		play.pressed.connect(get_tree().change_scene_to_file.bind(NEXT_SCENE))
		play.grab_focus()
		tour = add(ScreenFocusTour.new(), {remember_as = str(kind)}, level)
		var results = record(tour.finished)
		add_step(play, kind)
		await start()
		await hand.tap_key(KEY_ENTER)
		check_equal([results, is_remembered(str(kind))], [[kind in kinds], kind in kinds], "the end in %s" % kind)
		get_tree().unload_current_scene()


func test_a_lasting_tour_goes_on_with_a_target_of_the_next_scene():
	var door = add(Node2D.new(), {position = Vector2(100, 100)}, add_level())
	tour = add(ScreenFocusTour.new())
	add_step(door, {advance_signal = &"tree_exiting"})
	add_step(null, {target_path = ^"/root/Cave", advance_signal = &"renamed"})
	var results = record(tour.finished)
	await start()
	get_tree().change_scene_to_file(scene_file("Cave"))
	await until(func(): return tour.get_step_index() == 1, "the second step came")
	await frames(SETTLE)
	get_tree().current_scene.name = "Lit cave"
	await until(func(): return results == [true], "the tour was completed")


func test_a_file_from_the_first_release_that_had_one_still_reads():
	var saved = FileAccess.get_file_as_string("res://tests/compatibility/remembered_tours/0.3.0.cfg")
	FileAccess.open(FILE, FileAccess.WRITE).store_string(saved)
	var later = add_tour("later")
	later.start()
	later.next()
	var results = []
	for title in ["first run", 'shop [2] = "é"', "later"]:
		results.append(await add_tour(title).start())
	check_equal(results, [true, false, true], "how they ended")


func test_the_file_survives_a_full_disk_a_kill_and_a_second_game():
	if OS.get_name() != "Linux":
		return skip("it limits a file's size as Linux does")
	var project = ProjectSettings.globalize_path("res://")
	var game = "'%s' --headless --path '%s' -s tests/focus/finish_tours.gd --" % [OS.get_executable_path(), project]
	var output = []
	OS.execute("sh", ["-c", "%s old 3" % game])
	OS.execute("sh", ["-c", "trap '' XFSZ; %s full 1 no_room" % game], output, true)
	OS.execute("sh", ["-c", "%s killed 1 no_room" % game], [], true)
	OS.execute("sh", ["-c", "%s a 100 b & %s b 100 a; wait" % [game, game]])
	check_equal(output[0].count("can't write"), 1, "the warnings on a full disk")
	for case in [["old", 3, 3], ["full", 1, 0], ["killed", 1, 0], ["a", 100, 100], ["b", 100, 100]]:
		var known = range(case[1]).filter(func(index): return is_remembered(case[0] + str(index)))
		check_equal(known.size(), case[2], "how many of %s are remembered" % case[0])
