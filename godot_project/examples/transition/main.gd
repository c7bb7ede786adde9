extends Node
## A main scene that lasts, and swaps the room under it. Each new room is handed its colour.

const ROOM: String = "res://examples/transition/room.tscn"

@onready var _transition: ScreenFocusTransition = $Transition


func _go_on() -> void:
	await _transition.replace_scene(get_child(0), ROOM, {color = Color.from_hsv(randf(), 0.5, 0.5)})
