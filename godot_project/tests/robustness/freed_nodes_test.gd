extends "res://tests/support/test_case.gd"


func runs_in():
	return ["headless"]


func test_a_controller_with_a_freed_extra_target_can_be_duplicated():
	var targets = [add(Node2D.new()), add(Node2D.new())]
	var focus = add(ScreenFocusController.new(), {extra_targets = targets})
	var losses = []
	focus.target_lost.connect(func(): losses.append(true))
	await frames(2)
	targets[0].free()
	var copy = add(focus.duplicate(Node.DUPLICATE_SCRIPTS))
	check_equal(copy.extra_targets, [null, targets[1]], "the copy's targets")
	await frames(3)
	check_equal(losses.size(), 1, "the number of losses")
