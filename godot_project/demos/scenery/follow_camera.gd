extends Camera2D
## Fills any window with the scenery, and pans when the target nears a side.

@export var target: Node2D
## How far the target may stray from the middle before the camera follows.
@export var slack: float = 220.0


func _ready() -> void:
	get_viewport().size_changed.connect(_fit)
	_fit()


func _process(delta: float) -> void:
	var goal: float = clampf(position.x, target.position.x - slack, target.position.x + slack)
	position.x = lerpf(position.x, goal, 1.0 - exp(-4.0 * delta))


func _fit() -> void:
	var fit: Vector2 = get_viewport_rect().size / Vector2(limit_right - limit_left, limit_bottom - limit_top)
	zoom = Vector2.ONE * maxf(fit.x, fit.y)
