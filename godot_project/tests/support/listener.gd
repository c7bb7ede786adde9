extends Node
## Notes what a game gets of the player's input, by events and by polling. It adds the actions that it polls.

const ACTIONS = ["left", "right", "jump", "fire"]

## The presses that reached `_input`, and `_unhandled_input`.
var presses = []
var unhandled = []
var polled = {}
## What it believes is held, going by events alone.
var held = {}


func _enter_tree():
	var bindings = {
		left = [_key(KEY_A), _made(InputEventJoypadMotion, {axis_value = -1.0, device = -1})],
		right = [_key(KEY_D), _key(KEY_L), _made(InputEventJoypadMotion, {axis_value = 1.0, device = -1})],
		jump = [_key(KEY_SPACE), _made(InputEventJoypadButton, {button_index = JOY_BUTTON_A, device = -1})],
		fire = [_made(InputEventMouseButton, {button_index = MOUSE_BUTTON_LEFT, device = -1})],
	}
	for action in bindings:
		InputMap.add_action(action, 0.2)
		for binding in bindings[action]:
			InputMap.action_add_event(action, binding)


func _exit_tree():
	ACTIONS.map(InputMap.erase_action)


func _input(event):
	var source = name_of(event)
	if event.is_pressed():
		presses.append(source)
		held[source] = true
	elif source:
		held.erase(source)


func _unhandled_input(event):
	if event.is_pressed():
		unhandled.append(name_of(event))


func _process(_delta):
	_poll()


func _physics_process(_delta):
	_poll()


## All that it has got since the last call.
func take():
	var all = presses + unhandled + polled.keys()
	presses = []
	unhandled = []
	polled = {}
	return all


static func name_of(event):
	if event is InputEventKey:
		return OS.get_keycode_string(event.physical_keycode)
	if event is InputEventJoypadButton or event is InputEventMouseButton:
		return "%s %d" % ["pad" if event is InputEventJoypadButton else "mouse", event.button_index]
	if event is InputEventScreenTouch:
		return "finger %d" % event.index
	return "stick" if event is InputEventJoypadMotion else ""


## The whole InputMap, as a game would save it.
static func bindings_text():
	return var_to_str(InputMap.get_actions().map(func(action): return [action, InputMap.action_get_events(action)]))


func _poll():
	var answers = {
		is_key_pressed = Input.is_physical_key_pressed(KEY_D),
		is_mouse_button_pressed = Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT),
		is_joy_button_pressed = Input.is_joy_button_pressed(0, JOY_BUTTON_A),
		get_joy_axis = Input.get_joy_axis(0, JOY_AXIS_LEFT_X) != 0.0,
		get_axis = Input.get_axis("left", "right") != 0.0,
	}
	for action in ACTIONS + ["ui_accept", "ui_cancel"]:
		answers[action] = Input.is_action_pressed(action)
		answers["just " + action] = Input.is_action_just_pressed(action)
	for question in answers:
		if answers[question]:
			polled[question] = true


func _key(code):
	return _made(InputEventKey, {physical_keycode = code, device = -1})


func _made(type, values):
	var event = type.new()
	for property in values:
		event.set(property, values[property])
	return event
