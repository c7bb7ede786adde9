extends Node2D
## A fish that swims round its own position.

const JOINTS: int = 16
const LENGTH: float = 120.0

@export var radius: float = 150.0
## In radians a second. Its sign is the way round.
@export var speed: float = 0.4
@export var start: float = 0.0
@export var color: Color = Color(1.0, 0.45, 0.12)

var _time: float = 0.0


func _process(delta: float) -> void:
	_time += delta
	queue_redraw()


func _draw() -> void:
	var fins: Color = Color(color.lerp(Color.WHITE, 0.6), 0.8)
	for fin: Vector3 in [Vector3(0.22, 34.0, 1.0), Vector3(0.55, 20.0, 0.7), Vector3(0.94, 36.0, 0.38)]:
		var back: Vector2 = (_spine(fin.x + 0.05) - _spine(fin.x)).normalized() * fin.y
		for side: float in [-1.0, 1.0]:
			var tip: Vector2 = back.rotated(side * (fin.z + 0.15 * sin(_time * 4.0)))
			var outline: PackedVector2Array = [Vector2.ZERO, tip.rotated(-0.3) * 0.8, tip, tip.rotated(0.3) * 0.8]
			draw_colored_polygon(Transform2D(0.0, _spine(fin.x)) * outline, fins)
	for joint: int in range(JOINTS * 2, -1, -1):
		var share: float = joint / (JOINTS * 2.0)
		var is_pale: bool = sin(share * 13.0 + start * 5.0) > 0.45
		var width: float = 2.0 + 12.0 * sin(PI * pow(lerpf(0.06, 1.0, share), 0.6))
		draw_circle(_spine(share), width, Color(1.0, 0.96, 0.9) if is_pale else color, true, -1.0, true)


## From the nose at 0 to the tail at 1.
func _spine(share: float) -> Vector2:
	var angle: float = start + _time * speed - signf(speed) * share * LENGTH / radius
	return Vector2.from_angle(angle) * (radius + sin(_time * 4.0 + start - share * 5.0) * 8.0 * share)
