extends "res://tests/robustness/calls/focus_calls.gd"


func prepare(tour):
	tour.autostart = dice.one_in(2)
	for index in 2:
		tour.add_step(dice.object("ColorRect"), "Title", "Text").interactive = dice.one_in(2)


func of(tour):
	var use_a_calling_card = func():
		Engine.get_main_loop().set_meta("call_back", _call_back_on.bind(tour.get_instance_id()))
		tour.card_scene = load(CALLING_SCENE)
	var commands = [tour.start, tour.start.bind(dice.pick([1, 7])), tour.next, tour.back, tour.skip, tour.forget]
	return commands + [tour.is_remembered, tour.get_step_index, _press.bind(tour), use_a_calling_card]
