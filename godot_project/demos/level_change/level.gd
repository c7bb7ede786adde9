extends Node2D
## Closes a wipe on the balloon, and opens it on the balloon of the next level.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const Wipes := preload("wipes.gd")
const KEYED_WIPES: Array[String] = ["Circle", "Diamond", "Box", "Keyhole", "Star", "Fade", "Line"]
## Kept on the tree, so that the choice lasts into the next level.
const CHOSEN_WIPE: StringName = &"limelight_chosen_wipe"

@export_file("*.tscn") var next_level: String
@export_range(0.0, 5.0, 0.01, "suffix:s") var seconds_per_half: float = 0.9

@onready var _wipe: String = get_tree().get_meta(CHOSEN_WIPE, "Circle")
@onready var _overlay: Overlay = %Overlay
@onready var _transition: ScreenFocusTransition = %Transition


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
			_transition.covered.connect(_save)
			_leave()


func restart() -> void:
	_transition.duration = seconds_per_half
	_transition.reload_scene()


func _choose(wipe: String) -> void:
	_wipe = wipe
	get_tree().set_meta(CHOSEN_WIPE, wipe)
	_overlay.status = wipe
	Wipes.apply(wipe, _transition)


func _leave() -> void:
	_transition.duration = seconds_per_half
	_transition.change_scene(next_level)


func _leave_like_a_cartoon() -> void:
	_choose("Circle")
	_transition.easing_curve = Tween.TRANS_BOUNCE
	_transition.easing_ends = Tween.EASE_OUT
	_transition.duration = seconds_per_half * 1.6
	_transition.change_scene(next_level)


## Stands in for a slow save, which is long enough for the loading screen to show.
func _save() -> void:
	_transition.hold_scene_change()
	await get_tree().create_timer(seconds_per_half * 2.5).timeout
	_transition.release_scene_change()
