extends "res://tests/focus/transition_case.gd"


func example(title):
	return await open("res://examples/%s/%s.tscn" % [title, title])


func test_the_level_change_goes_there_and_back():
	await example("level_change")
	for destination in ["SecondLevel", "LevelChange"]:
		var focus = get_tree().current_scene.get_node("Transition")
		focus.duration = 0.02
		get_tree().current_scene.get_node("Next").pressed.emit()
		check_equal([await result_of(focus), scene_name()], [OK, destination], "the result and the scene")


func test_the_pause_menu_pauses_and_blurs():
	var game = await example("pause_blur")
	var blur = game.get_node("PauseMenu/Blur")
	for step in [["Pause", true], ["PauseMenu/Resume", false]]:
		game.get_node(step[0]).pressed.emit()
		await until(func(): return blur.intensity == float(step[1]), "the blur followed " + step[0])
		check_equal(get_tree().paused, step[1], "the pause")


func test_the_cutscene_visits_its_three_targets():
	var cutscene = await example("cutscene")
	for step in [[1.0, "Hero"], [2.5, "Key"], [4.0, "Door"]]:
		cutscene.get_node("AnimationPlayer").seek(step[0], true)
		var focus = cutscene.get_node("Focus")
		check_equal([focus.target, focus.intensity], [cutscene.get_node(step[1]), 1.0], "the target and the intensity")
