extends "res://tests/focus/transition_case.gd"
## Gives the window input by `hand`, and notes in `heard` what the buttons and the game get of it.

var hand = Hand.new(Engine.get_main_loop().root)


func runs_right_to_left_too():
	return true


func before():
	super()
	get_tree().root.gui_embed_subwindows = true
	get_tree().root.notification(NOTIFICATION_VP_MOUSE_ENTER)


func add_button(title, position, parent = self):
	var button = add(Button.new(), {name = title, position = position, size = Vector2(80, 40)}, parent)
	button.pressed.connect(heard.append.bind(title))
	return button


## What has been heard since the last call.
func take_heard():
	var taken = heard.duplicate()
	heard.clear()
	return taken


func middle(control):
	return control.get_global_rect().get_center()
