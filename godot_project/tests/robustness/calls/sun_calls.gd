extends "res://tests/robustness/calls/projector_calls.gd"
## For ProjectorDirectionalLight.


func of(sun):
	var calls = [sun.refresh, sun.get_content, sun.get_video_player, sun.get_video_speaker, sun.is_in_color]
	calls.append(sun.use_preset.bind(dice.randi_range(-1, 4)))
	calls.append(sun.get_light_at.bind(Vector3(dice.number(), dice.number(), dice.number()), dice.number()))
	for action in [_free_content, _give_card, _give_slide, _give_video, _clear]:
		calls.append(action.bind(sun))
	return calls
