extends CanvasLayer
## Pauses the game, and blurs all that is under this layer.

@onready var _blur: ScreenFocusController = $Blur


func set_open(is_open: bool) -> void:
	visible = is_open
	get_tree().paused = is_open
	_blur.fade_to(1.0 if is_open else 0.0)
