extends Camera2D
## Fills any window with the scenery, and pans when the target nears a side.

const SmallScreen := preload("../common/small_screen.gd")
## The scenery's layers end beyond this.
const WIDEST_VIEW: float = 1500.0

@export var target: Node2D
## How far the target may stray from the middle before the camera follows, as a share of the view.
@export var slack: float = 0.17

## The part of the viewport that shows the scenery, from its top left corner. Zero for all of it.
var shown_size: Vector2:
	set(size):
		shown_size = size
		_fit()

@onready var _scenery_end := Vector2(limit_right, limit_bottom)


func _ready() -> void:
	SmallScreen.follow(self, _fit)
	position = _goal()


func _process(delta: float) -> void:
	position = position.lerp(_goal(), 1.0 - exp(-4.0 * delta))


func _goal() -> Vector2:
	var view: Vector2 = _shown() / zoom
	var middle: Vector2 = target.position + (get_viewport_rect().size / zoom - view) / 2.0
	return position.clamp(middle - view * slack, middle + view * slack)


func _shown() -> Vector2:
	return shown_size if shown_size else get_viewport_rect().size


func _fit() -> void:
	zoom = Vector2.ONE * maxf(_shown().x / WIDEST_VIEW, _shown().y / (_scenery_end.y - limit_top))
	var end: Vector2 = _scenery_end + (get_viewport_rect().size - _shown()) / zoom
	limit_right = ceili(end.x)
	limit_bottom = ceili(end.y)
