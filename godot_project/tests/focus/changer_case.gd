extends "res://tests/focus/input_case.gd"
## Hides the differences between ScreenFocusTransition and a ScreenFocusController that is set up like one.

## The node under test, also for the scenes' scripts.
var focus


func runs_right_to_left_too():
	return false


func uses_controller():
	return false


func add_changer(parent = self, properties = {}):
	if uses_controller():
		return add_wipe(parent, properties.merged({pause_while_covered = true, block_input = true}))
	return add_transition(parent, properties)


func change(path, next_target = "", seconds = 0.02):
	if uses_controller():
		focus.change_scene(path, next_target, seconds)
		return
	focus.next_target = next_target
	focus.duration = seconds
	focus.change_scene(path)


func finished():
	return focus.scene_change_finished if uses_controller() else focus.finished


func covered():
	return focus.scene_covered if uses_controller() else focus.covered


func coverage():
	return focus.intensity if uses_controller() else focus.get_coverage()


func shut(seconds = 0.02):
	focus.set("fade_duration" if uses_controller() else "duration", seconds)
	await (focus.fade_to(1.0) if uses_controller() else focus.cover())


func reveal():
	focus.set("fade_duration" if uses_controller() else "duration", 0.02)
	await (focus.fade_to(0.0) if uses_controller() else focus.reveal())


func open_at_once():
	if uses_controller():
		focus.intensity = 0.0
	else:
		focus.reveal()


## Skips the test where bodies don't move. Return if it is true.
func lacks_physics():
	if ProjectSettings.get_setting("physics/2d/physics_engine", "") == "Dummy":
		skip("this engine has no physics")
	return not skipped.is_empty()


## By the name of its class, since an engine may lack that.
func add_body(type, parent, properties = {}, size = 20.0):
	var body = ClassDB.instantiate(type)
	var is_flat = body is Node2D
	var shape = ClassDB.instantiate("RectangleShape2D" if is_flat else "BoxShape3D")
	shape.size = (Vector2.ONE if is_flat else Vector3.ONE) * size
	add(ClassDB.instantiate("CollisionShape2D" if is_flat else "CollisionShape3D"), {shape = shape}, body)
	return add(body, properties, parent)
