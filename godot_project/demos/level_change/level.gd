extends Node2D
## Closes a wipe on the balloon, and opens it on the balloon of the next level.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const Wipes := preload("wipes.gd")
const KEYED_WIPES: Array[String] = ["Circle", "Diamond", "Box", "Keyhole", "Star", "Fade", "Line"]
const BALLOON: String = "Scenery/Balloon"
## Kept on the tree, so that the choice lasts into the next level.
const CHOSEN_WIPE: StringName = &"limelight_chosen_wipe"

@export_file("*.tscn") var next_level: String
@export_range(0.0, 5.0, 0.01, "suffix:s") var seconds_per_half: float = 0.9

@onready var _wipe: String = get_tree().get_meta(CHOSEN_WIPE, "Circle")
@onready var _overlay: Overlay = %Overlay
@onready var _focus: ScreenFocusController = %Focus


func _ready() -> void:
	_choose(_wipe)


func _unhandled_key_input(event: InputEvent) -> void:
	var key: Key = Keys.pressed(event)
	match key:
		KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7:
			_choose(KEYED_WIPES[key - KEY_1])
			_leave()
		KEY_8:
			_choose(Wipes.pattern_after(_wipe))
			_leave()
		KEY_SPACE:
			_leave()
		KEY_C:
			_leave_like_a_cartoon()
		KEY_S:
			_focus.scene_covered.connect(_save)
			_leave()


func restart() -> void:
	_focus.reload_scene(BALLOON, seconds_per_half)


func _choose(wipe: String) -> void:
	_wipe = wipe
	get_tree().set_meta(CHOSEN_WIPE, wipe)
	_overlay.status = wipe
	Wipes.apply(wipe, _focus)


func _leave() -> void:
	_focus.change_scene(next_level, BALLOON, seconds_per_half)


func _leave_like_a_cartoon() -> void:
	_choose("Circle")
	_focus.fade_transition = Tween.TRANS_BACK
	_focus.fade_ease = Tween.EASE_OUT
	await _focus.fade_to_radius(190.0, seconds_per_half)
	await get_tree().create_timer(seconds_per_half * 0.7).timeout
	_focus.fade_transition = Tween.TRANS_CUBIC
	_focus.fade_ease = Tween.EASE_IN
	_focus.change_scene(next_level, BALLOON, seconds_per_half * 0.7)


## Stands in for a slow save, which is long enough for the loading screen to show.
func _save() -> void:
	_focus.hold_scene_change()
	await get_tree().create_timer(seconds_per_half * 2.5).timeout
	_focus.release_scene_change()
