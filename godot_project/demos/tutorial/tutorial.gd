extends Node2D
## The tour needs no script. This one only lets it be taken again.

const Keys := preload("../common/keys.gd")


func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.pressed(event) == KEY_T:
		(%Tour as ScreenFocusTour).start()
