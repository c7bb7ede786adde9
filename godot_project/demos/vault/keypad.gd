extends Control
## Ordinary Buttons. They know nothing of the light that shows them.

signal solved

const CODE: String = "1895"

var _entered: String = ""

@onready var _display: Label = %Display


func _ready() -> void:
	for digit: int in range(1, 10):
		var key: Button = Button.new()
		key.name = str(digit)
		key.text = str(digit)
		key.focus_mode = Control.FOCUS_NONE
		key.custom_minimum_size = Vector2(104.0, 104.0)
		key.mouse_default_cursor_shape = Control.CURSOR_POINTING_HAND
		key.pressed.connect(enter.bind(digit))
		%Keys.add_child(key)


func enter(digit: int) -> void:
	if _entered == CODE:
		return
	_entered += str(digit)
	if _entered == CODE:
		_display.text = "OPEN"
		modulate = Color(0.6, 1.0, 0.6)
		solved.emit()
		return
	if _entered.length() == CODE.length():
		_entered = ""
		create_tween().tween_property(self, "modulate", Color.WHITE, 0.6).from(Color.RED)
	_display.text = " ".join(_entered.rpad(CODE.length(), "-").split())
