extends Node3D
## A gem hunt. Each gem's scene has a marker. One that the robot reaches turns up somewhere else.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const REACH: float = 0.6

@export var pin: Texture2D

var _found: int = 0

@onready var _overlay: Overlay = %Overlay
@onready var _robot: Node3D = %Robot
@onready var _camera: Camera3D = %Camera
@onready var _camera_offset: Vector3 = _camera.position - _robot.position


func _process(delta: float) -> void:
	_camera.position = _camera.position.lerp(_robot.position + _camera_offset, 1.0 - exp(-3.0 * delta))
	for gem: Node3D in %Gems.get_children():
		if gem.position.distance_to(_robot.position) < REACH:
			_found += 1
			gem.position = gem.position.normalized().rotated(Vector3.UP, randf_range(2.0, 4.3)) * randf_range(2.3, 3.1)
			gem.scale = Vector3.ONE * 0.05
	_overlay.status = "Gems found: %d" % _found


func _unhandled_key_input(event: InputEvent) -> void:
	for marker: ScreenFocusMarker in get_tree().get_nodes_in_group(&"gem_markers"):
		match Keys.pressed(event):
			KEY_T:
				marker.icon = null if marker.icon else pin
			KEY_SPACE:
				marker.enabled = not marker.enabled
