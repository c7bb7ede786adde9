extends "res://tests/robustness/calls/focus_calls.gd"


func prepare(marker):
	marker.show_distance = dice.one_in(2)
	marker.occluded_alpha = dice.pick([0.5, 1.0])


func of(marker):
	return [
		marker.get_screen_position,
		marker.is_on_screen,
		marker.get_position_in.bind(dice.object("SubViewport")),
		func(): marker.icon = _calling_texture(marker),
	]
