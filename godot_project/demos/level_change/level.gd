extends Node2D
## Closes an iris on the balloon, and opens it on the balloon of the next level.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const SHAPES: Dictionary[String, int] = {
	"Circle": ScreenFocusController.WIPE_CIRCLE,
	"Diamond": ScreenFocusController.WIPE_DIAMOND,
	"Box": ScreenFocusController.WIPE_BOX,
	"Keyhole": ScreenFocusController.WIPE_MASK,
	"Star": ScreenFocusController.WIPE_MASK,
}
const MASKS: Dictionary[String, Texture2D] = {
	"Keyhole": preload("art/keyhole.svg"),
	"Star": preload("art/star.svg"),
}
## Kept on the tree, so that the choice lasts into the next level.
const CHOSEN_SHAPE: StringName = &"limelight_chosen_shape"

@export_file("*.tscn") var next_level: String
@export_range(0.0, 5.0, 0.01, "suffix:s") var seconds_per_half: float = 0.9

@onready var _shape: String = get_tree().get_meta(CHOSEN_SHAPE, "Circle")
@onready var _overlay: Overlay = %Overlay
@onready var _focus: ScreenFocusController = %Focus


func _ready() -> void:
	_overlay.status = _shape


func _unhandled_key_input(event: InputEvent) -> void:
	var key: Key = Keys.pressed(event)
	match key:
		KEY_1, KEY_2, KEY_3, KEY_4, KEY_5:
			_shape = SHAPES.keys()[key - KEY_1]
			_leave()
		KEY_SPACE:
			_leave()


func _leave() -> void:
	set_process_unhandled_key_input(false)
	get_tree().set_meta(CHOSEN_SHAPE, _shape)
	_overlay.status = _shape
	_focus.wipe_shape = SHAPES[_shape]
	_focus.wipe_mask = MASKS.get(_shape)
	_focus.change_scene(next_level, ^"Scenery/Balloon", seconds_per_half)
