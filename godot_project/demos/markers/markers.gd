extends Node3D
## A gem hunt. Each gem's scene has a marker. One that the robot reaches turns up somewhere else, and
## those that it carries count once they are brought to the mill.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const REACH: float = 0.6

@export var pin: Texture2D

var _carried: int = 0
var _brought: int = 0

@onready var _overlay: Overlay = %Overlay
@onready var _robot: Node3D = %Robot
@onready var _mill_door: Node3D = %MillDoor
@onready var _camera: Camera3D = %Camera
@onready var _camera_offset: Vector3 = _camera.position - _robot.position


func _ready() -> void:
	for marker: ScreenFocusMarker in get_tree().get_nodes_in_group(&"gem_markers"):
		marker.distance_from = _robot


func _process(delta: float) -> void:
	_camera.position = _camera.position.lerp(_robot.position + _camera_offset, 1.0 - exp(-3.0 * delta))
	for gem: Node3D in %Gems.get_children():
		if gem.position.distance_to(_robot.position) < REACH:
			_carried += 1
			gem.position = gem.position.normalized().rotated(Vector3.UP, randf_range(2.0, 4.3)) * randf_range(2.3, 3.1)
			gem.scale = Vector3.ONE * 0.05
	if _mill_door.position.distance_to(_robot.position) < REACH:
		_brought += _carried
		_carried = 0
	_overlay.status = "Gems: %d carried, %d at the mill" % [_carried, _brought]


func _unhandled_key_input(event: InputEvent) -> void:
	for marker: ScreenFocusMarker in get_tree().get_nodes_in_group(&"gem_markers"):
		match Keys.pressed(event):
			KEY_T:
				marker.icon = null if marker.icon else pin
			KEY_SPACE:
				marker.enabled = not marker.enabled
