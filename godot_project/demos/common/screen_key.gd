extends Button
## A key on the screen, so that a demo needs no keyboard. It is down for as long as the mouse or any finger holds it.

const ARROWS: Dictionary[Key, Texture2D] = {
	KEY_LEFT: preload("arrow_left.svg"),
	KEY_UP: preload("arrow_up.svg"),
	KEY_DOWN: preload("arrow_down.svg"),
	KEY_RIGHT: preload("arrow_right.svg"),
}
## The mouse's number among the fingers.
const MOUSE: int = -1

var key: Key

var _holders: Array[int] = []


func _init(its_key: Key) -> void:
	key = its_key
	icon = ARROWS.get(key)
	text = "" if icon else OS.get_keycode_string(key).replace("Escape", "Esc")
	icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	custom_minimum_size = Vector2(30.0, 30.0)
	focus_mode = Control.FOCUS_NONE
	mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
	theme_type_variation = &"ScreenKey"
	# A Button hears only the first finger, so `take()` presses it.
	button_mask = 0
	toggle_mode = true
	gui_input.connect(take)
	tree_exiting.connect(_set_down.bind(false))


func take(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	var holder: int = MOUSE
	if event is InputEventScreenTouch:
		holder = (event as InputEventScreenTouch).index
	elif click == null or click.button_index != MOUSE_BUTTON_LEFT or click.device == InputEvent.DEVICE_ID_EMULATION:
		return
	_holders.erase(holder)
	if event.is_pressed():
		_holders.append(holder)
	_set_down(not _holders.is_empty())


func _set_down(is_down: bool) -> void:
	if not is_down:
		_holders.clear()
	if is_down == button_pressed:
		return
	button_pressed = is_down
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.pressed = is_down
	# After the click that causes it, which is still being handled.
	Input.parse_input_event.call_deferred(event)
