extends Node3D
## Strolls round the island's path until the arrow keys take over.

@export var speed: float = 2.2
@export var path_radius: float = 2.5
@export var roaming_radius: float = 3.6

var _strolling: bool = true

@onready var _animations: AnimationPlayer = %AnimationPlayer


func _process(delta: float) -> void:
	var steering: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	_strolling = _strolling and steering.is_zero_approx()
	var heading: Vector3 = Vector3(steering.x, 0.0, steering.y)
	if _strolling:
		heading = position.direction_to(position.normalized().rotated(Vector3.UP, 0.3) * path_radius) * 0.5
	_animations.play(&"stand" if heading.is_zero_approx() else &"walk")
	if not heading.is_zero_approx():
		position = (position + heading * speed * delta).limit_length(roaming_radius)
		rotation.y = lerp_angle(rotation.y, atan2(heading.x, heading.z), 1.0 - exp(-10.0 * delta))
