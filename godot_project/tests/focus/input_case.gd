extends "res://tests/focus/transition_case.gd"
## Sends input to the root viewport, and notes in `heard` what the buttons and the game get of it.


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


func send(event, properties):
	for property in properties:
		event.set(property, properties[property])
	get_viewport().push_input(event, true)


func press_key(code, properties = {}):
	for pressed in [true, false]:
		send(InputEventKey.new(), properties.merged({keycode = code, pressed = pressed}))


func press_pad(button):
	for pressed in [true, false]:
		send(InputEventJoypadButton.new(), {button_index = button, pressed = pressed})


func move_to(position):
	send(InputEventMouseMotion.new(), {position = position, global_position = position, relative = Vector2.ONE})


func set_button(position, pressed, button = MOUSE_BUTTON_LEFT):
	send(InputEventMouseButton.new(), {position = position, button_index = button, pressed = pressed})


func click(position, button = MOUSE_BUTTON_LEFT):
	move_to(position)
	set_button(position, true, button)
	set_button(position, false, button)


func middle(control):
	return control.get_global_rect().get_center()
