extends "res://tests/robustness/calls/calls.gd"


func of(focus):
	return _queries(focus) + _transitions(focus)


func _queries(focus):
	return [focus.get_target_uv, focus.is_target_on_screen]


func _transitions(focus):
	var path = dice.pick([dice.CONTENT, "", "res://nowhere.tscn", "res://tests/robustness/dice.gd"])
	var next_target = dice.pick(["", "Marker", "Nobody", "a:b"])
	var seconds = dice.number(0.0, 0.01)
	return [
		focus.toggle,
		focus.is_fading,
		focus.fade_to.bind(dice.number(), seconds),
		focus.change_scene.bind(path, next_target, seconds),
	]
