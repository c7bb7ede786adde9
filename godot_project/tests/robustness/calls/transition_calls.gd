extends "res://tests/robustness/calls/focus_calls.gd"


func prepare(transition):
	transition.duration = 0.01
	transition.loading_delay = 0.0


func of(transition):
	var scene = dice.pick([dice.CONTENT, CALLING_SCENE, "", "res://nowhere.tscn", 7, dice.object("PackedScene")])
	var properties = dice.pick([{}, {name = "Level"}, {"nonsense": 1, 2: 3}])
	Engine.get_main_loop().set_meta("call_back", _call_back_on.bind(transition.get_instance_id()))
	return [
		transition.cover,
		transition.reveal,
		transition.get_coverage,
		transition.change_scene.bind(scene, properties),
		transition.replace_scene.bind(dice.object("Node2D"), dice.pick([dice.CONTENT, null]), properties),
		transition.reload_scene.bind(properties),
		transition.hold_scene_change,
		transition.release_scene_change,
		transition.release_scene_change,
		func(): transition.mask = _calling_texture(transition),
	]
