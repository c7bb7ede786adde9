extends "res://bench/benchmark.gd"
## The processor time of moving markers, against GDScript that moves a TextureRect or a Label for each.

const FRAMES: int = 60

var _icon := GradientTexture2D.new()
var _mesh := BoxMesh.new()
var _camera := Camera3D.new()


func run() -> void:
	var screen: SubViewport = add_screen(Vector2i(1920, 1080))
	# Nothing is drawn, so this is the processor's work alone.
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	screen.add_child(_camera)
	_icon.width = 32
	_icon.height = 32
	await _compare(screen, "Markers", [10, 100, 1000, 10_000], false)
	await _compare(screen, "Markers with a name and a distance", [10, 100, 1000], true)


func _compare(screen: SubViewport, title: String, counts: Array[int], has_labels: bool) -> void:
	var rows: Array[Array] = []
	for count: int in counts:
		var cases: Dictionary[String, Callable] = {
			"none": func() -> Node: return Things.new(count, _mesh),
			"ours": _marked.bind(count, has_labels),
			"script": _followed.bind(count, has_labels),
		}
		var times: Dictionary[String, float] = await measure_microseconds(screen, cases, FRAMES)
		var ours: float = times["ours"] - times["none"]
		var script: float = times["script"] - times["none"]
		rows.append([count, ours / count, script / count, ours / script])
	print_rows(title + ", µs a frame for each", ["Markers", "ScreenFocusMarker", "GDScript", "÷ GDScript"], rows)


func _marked(count: int, has_labels: bool) -> Node:
	var marked := Things.new(count, _mesh)
	for thing: Node3D in marked.things:
		var marker := ScreenFocusMarker.new()
		marker.icon = _icon
		marker.text = "Crate" if has_labels else ""
		marker.show_distance = has_labels
		thing.add_child(marker)
	return marked


func _followed(count: int, has_labels: bool) -> Node:
	var followed := Things.new(count, _mesh)
	followed.add_child(Followers.new(followed.things, _camera, _icon, has_labels))
	return followed


## Boxes that circle in front of the camera. About a tenth are out of view.
class Things:
	extends Node3D

	var things: Array[Node3D] = []

	func _init(count: int, mesh: Mesh) -> void:
		for index: int in count:
			var thing := MeshInstance3D.new()
			var place: Vector2 = Vector2.from_angle(index * 2.4) * 10.5 * sqrt((index + 0.5) / count)
			thing.mesh = mesh
			thing.position = Vector3(place.x, place.y, -12.0)
			things.append(thing)
			add_child(thing)

	func _process(_delta: float) -> void:
		rotate_z(0.01)


## The least that a script can do: no edge, no arrow, no range, and labels that print over each other.
class Followers:
	extends Node

	var _things: Array[Node3D]
	var _camera: Camera3D
	var _rects: Array[TextureRect] = []
	var _labels: Array[Label] = []

	func _init(things: Array[Node3D], camera: Camera3D, icon: Texture2D, has_labels: bool) -> void:
		_things = things
		_camera = camera
		for _thing: Node3D in things:
			var rect := TextureRect.new()
			rect.texture = icon
			_rects.append(rect)
			add_child(rect)
			if has_labels:
				_labels.append(Label.new())
				rect.add_child(_labels[-1])

	func _process(_delta: float) -> void:
		for index: int in _things.size():
			_rects[index].position = _camera.unproject_position(_things[index].global_position)
		for index: int in _labels.size():
			var distance: float = _camera.global_position.distance_to(_things[index].global_position)
			_labels[index].text = "Crate\n%d m" % roundi(distance)
