extends "res://bench/benchmark.gd"
## The processor time of many moving markers, against GDScript that moves a TextureRect for each.

const FRAMES: int = 30

var _icon := GradientTexture2D.new()
var _camera := Camera3D.new()


func run() -> void:
	var screen: SubViewport = add_screen(Vector2i(1920, 1080))
	# Nothing is drawn, so this is the processor's work alone.
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	screen.add_child(_camera)
	_icon.width = 32
	_icon.height = 32
	var rows: Array[Array] = []
	for count: int in [10, 100, 1000, 10_000]:
		var none: float = await _microseconds(screen, Things.new(count))
		var marked := Things.new(count)
		for thing: Node3D in marked.things:
			var marker := ScreenFocusMarker.new()
			marker.icon = _icon
			thing.add_child(marker)
		var ours: float = await _microseconds(screen, marked) - none
		var followed := Things.new(count)
		followed.add_child(Followers.new(followed.things, _camera, _icon))
		var script: float = await _microseconds(screen, followed) - none
		rows.append([count, ours / count, script / count, ours / script])
	print_rows("Markers, µs a frame for each", ["Markers", "ScreenFocusMarker", "GDScript", "÷ GDScript"], rows)


func _microseconds(screen: SubViewport, things: Things) -> float:
	screen.add_child(things)
	var time: float = await microseconds_before_drawing(FRAMES)
	things.free()
	return time


## Nodes that circle in front of the camera. About a tenth are out of view.
class Things:
	extends Node3D

	var things: Array[Node3D] = []

	func _init(count: int) -> void:
		for index: int in count:
			var thing := Node3D.new()
			var place: Vector2 = Vector2.from_angle(index * 2.4) * 9.0 * sqrt((index + 0.5) / count)
			thing.position = Vector3(place.x, place.y, -12.0)
			things.append(thing)
			add_child(thing)

	func _process(_delta: float) -> void:
		rotate_z(0.01)


## The least that a script can do: no edge, no arrow and no range.
class Followers:
	extends Node

	var _things: Array[Node3D]
	var _camera: Camera3D
	var _rects: Array[TextureRect] = []

	func _init(things: Array[Node3D], camera: Camera3D, icon: Texture2D) -> void:
		_things = things
		_camera = camera
		for _thing: Node3D in things:
			var rect := TextureRect.new()
			rect.texture = icon
			_rects.append(rect)
			add_child(rect)

	func _process(_delta: float) -> void:
		for index: int in _things.size():
			_rects[index].position = _camera.unproject_position(_things[index].global_position)
