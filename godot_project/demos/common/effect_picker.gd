extends Node
## Selects a controller's effect with the number keys, and toggles it with Space.

const Keys := preload("keys.gd")
const Overlay := preload("overlay.gd")
const NAMES: Dictionary[int, String] = {
	ScreenFocusController.EFFECT_CROSSHAIR: "Crosshair",
	ScreenFocusController.EFFECT_BLUR: "Blur",
	ScreenFocusController.EFFECT_WIPE: "Wipe",
	ScreenFocusController.EFFECT_SPOTLIGHT: "Spotlight",
}
## A wipe at full intensity would leave nothing to see.
const HALF_CLOSED: float = 0.55

@export var focus: ScreenFocusController
@export var overlay: Overlay

@onready var _is_on: bool = focus.intensity > 0.0


func _ready() -> void:
	overlay.status = NAMES.get(focus.effect, "")


func _unhandled_key_input(event: InputEvent) -> void:
	var key: Key = Keys.pressed(event)
	match key:
		KEY_1, KEY_2, KEY_3, KEY_4:
			_select(NAMES.keys()[key - KEY_1])
		KEY_SPACE:
			_is_on = not _is_on
			_fade()


func _select(effect: int) -> void:
	overlay.status = NAMES[effect]
	focus.effect = effect
	focus.intensity = 0.0
	_is_on = true
	_fade()


func _fade() -> void:
	focus.fade_to((HALF_CLOSED if focus.effect == ScreenFocusController.EFFECT_WIPE else 1.0) * float(_is_on))
