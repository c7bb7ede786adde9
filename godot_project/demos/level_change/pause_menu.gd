extends CanvasLayer
## Blurs the whole level behind a menu. Fades run while the tree is paused.

signal restart_requested

const Keys := preload("../common/keys.gd")
const SmallScreen := preload("../common/small_screen.gd")

@onready var _blur: ScreenFocusController = %Blur


func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.pressed(event) == KEY_P:
		_set_open(not visible)


## The overlay's Esc leaves with no transition, which would have ended the pause.
func _exit_tree() -> void:
	if visible:
		get_tree().paused = false


func _set_open(is_open: bool) -> void:
	visible = is_open
	get_tree().paused = is_open
	_blur.fade_to(float(is_open))
	if is_open:
		SmallScreen.size_for_touch(self)
		(%Resume as Button).grab_focus()


func _on_resume_pressed() -> void:
	_set_open(false)


func _on_restart_pressed() -> void:
	restart_requested.emit()
