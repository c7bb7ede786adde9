extends Button
## A key on the screen, so that a demo needs no keyboard. It is down for as long as it is held.

const ARROWS: Dictionary[Key, Texture2D] = {
	KEY_LEFT: preload("arrow_left.svg"),
	KEY_UP: preload("arrow_up.svg"),
	KEY_DOWN: preload("arrow_down.svg"),
	KEY_RIGHT: preload("arrow_right.svg"),
}

var key: Key

var _is_down: bool = false


func _init(its_key: Key) -> void:
	key = its_key
	icon = ARROWS.get(key)
	text = "" if icon else OS.get_keycode_string(key).replace("Escape", "Esc")
	icon_alignment = HORIZONTAL_ALIGNMENT_CENTER
	custom_minimum_size = Vector2(30.0, 30.0)
	focus_mode = Control.FOCUS_NONE
	theme_type_variation = &"ScreenKey"
	button_down.connect(hold.bind(true))
	button_up.connect(hold.bind(false))
	tree_exiting.connect(hold.bind(false))


func hold(down: bool) -> void:
	if down == _is_down:
		return
	_is_down = down
	var event: InputEventKey = InputEventKey.new()
	event.keycode = key
	event.pressed = down
	# After the click that causes it, which is still being handled.
	Input.parse_input_event.call_deferred(event)
