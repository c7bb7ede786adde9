extends "res://tests/robustness/calls/calls.gd"

const CALLING_SCENE = "res://tests/robustness/calling_scene.tscn"


func prepare(focus):
	focus.fade_duration = 0.01
	focus.loading_delay = 0.0
	focus.effect = dice.pick([focus.effect, ScreenFocusController.EFFECT_WIPE, ScreenFocusController.EFFECT_SPOTLIGHT])
	for property in ["block_input", "pause_while_covered", "spotlight_modal"]:
		focus.set(property, dice.one_in(2))


func of(focus):
	return _queries(focus) + _transitions(focus) + [_press.bind(focus), _change_to_a_calling_scene.bind(focus)]


func _queries(focus):
	return [focus.get_target_uv, focus.is_target_on_screen]


func _transitions(focus):
	var path = dice.pick([dice.CONTENT, "", "res://nowhere.tscn", "res://tests/robustness/dice.gd"])
	var next_target = dice.pick(["", "Marker", "Nobody", "a:b"])
	var seconds = dice.number(0.0, 0.01)
	return [
		focus.toggle,
		focus.is_fading,
		focus.fade_to.bind(dice.number(), seconds),
		focus.fade_to_radius.bind(dice.number(0.0, 500.0), seconds),
		focus.change_scene.bind(path, next_target, seconds),
		focus.change_scene_to_packed.bind(dice.object("PackedScene"), next_target, seconds),
		focus.reload_scene.bind(next_target, seconds),
		focus.hold_scene_change,
		focus.release_scene_change,
		focus.release_scene_change,
	]


## The scene, as the level and as the loading screen, calls back at each stage of its life.
func _change_to_a_calling_scene(focus):
	var id = focus.get_instance_id()
	Engine.get_main_loop().set_meta("call_back", _call_back_on.bind(id))
	focus.loading_scene = load(CALLING_SCENE)
	focus.change_scene(CALLING_SCENE, "", 0.0)


func _call_back_on(id):
	call_back.call(instance_from_id(id))


func _press(focus):
	var event = dice.pick([InputEventMouseButton, InputEventScreenTouch, InputEventKey]).new()
	event.set("position", Vector2(dice.randfn(), dice.randfn()) * 50.0)
	event.set("button_index", MOUSE_BUTTON_LEFT)
	event.set("keycode", dice.pick([KEY_TAB, KEY_LEFT, KEY_ENTER]))
	for pressed in [true, false]:
		event.pressed = pressed
		if is_instance_valid(focus) and focus.is_inside_tree():
			focus.get_viewport().push_input(event, true)
