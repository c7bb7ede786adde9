extends "res://bench/benchmark.gd"
## The processor time of focus nodes that show nothing, each with a moving target.

const FRAMES: int = 120
const COUNT: int = 10

var _target := Node2D.new()


func _process(_delta: float) -> void:
	_target.position = Vector2(960, 540) + Vector2.from_angle(Engine.get_process_frames()) * 100.0


func run() -> void:
	var screen: SubViewport = add_screen(Vector2i(1920, 1080))
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	screen.add_child(_target)
	var makers: Dictionary[String, Callable] = {
		"A controller at intensity 0": _make.bind("ScreenFocusController", {target = _target, intensity = 0.0}),
		"A hidden controller": _make.bind("ScreenFocusController", {target = _target, visible = false}),
		"An open transition": _make.bind("ScreenFocusTransition", {target = _target}),
		"A tour that has not begun": _make.bind("ScreenFocusTour", {autostart = false}),
		"A marker that is off": _make.bind("ScreenFocusMarker", {enabled = false}),
		"A marker on a hidden parent": _hidden_marker,
	}
	var rows: Array[Array] = []
	for title: String in makers:
		var cases: Dictionary[String, Callable] = {
			"none": _crowd.bind(0, makers[title]),
			"one": _crowd.bind(1, makers[title]),
			"many": _crowd.bind(COUNT, makers[title]),
		}
		var times: Dictionary[String, float] = await measure_microseconds(screen, cases, FRAMES)
		rows.append([title, times["one"] - times["none"], (times["many"] - times["none"]) / COUNT])
	print_rows("Idle focus nodes, µs a frame", ["", "One alone", "Each of %d" % COUNT], rows)


func _crowd(count: int, make: Callable) -> Node:
	var crowd := Node2D.new()
	for _index: int in count:
		crowd.add_child(make.call())
	return crowd


func _make(type: String, properties: Dictionary) -> Node:
	var node: Node = ClassDB.instantiate(type)
	for property: String in properties:
		node.set(property, properties[property])
	return node


func _hidden_marker() -> Node:
	var parent := Node2D.new()
	parent.visible = false
	parent.add_child(ScreenFocusMarker.new())
	return parent
