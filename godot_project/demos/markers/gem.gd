extends Node3D
## Turns, and grows back to its size after it has been moved.


func _process(delta: float) -> void:
	rotation.y += 1.6 * delta
	scale = scale.lerp(Vector3.ONE, 1.0 - exp(-6.0 * delta))
