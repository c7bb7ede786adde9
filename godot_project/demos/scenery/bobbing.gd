extends Node2D
## Sways about the place where it was put.

@export var reach: Vector2 = Vector2(12.0, 6.0)
@export_range(0.1, 60.0, 0.1, "suffix:s") var period: float = 6.0

@onready var _home: Vector2 = position
# Starting from the position keeps neighbours out of step.
@onready var _phase: float = position.x


func _process(delta: float) -> void:
	_phase += TAU * delta / period
	position = _home + reach * Vector2(sin(_phase / 2.0), sin(_phase))
