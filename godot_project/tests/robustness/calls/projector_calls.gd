extends "res://tests/robustness/calls/calls.gd"


func prepare(projector):
	projector.content_size = Vector2i(32, 16)
	projector.occlusion_resolution = 64


func of(projector):
	return [projector.refresh, projector.get_content, projector.get_active_backend, _free_content.bind(projector)]


func _free_content(projector):
	var content = projector.get_content()
	if content:
		(content.get_parent() if dice.one_in(2) else content).queue_free()
