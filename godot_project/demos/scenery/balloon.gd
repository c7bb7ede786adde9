extends Node2D
## The player: a balloon that the arrow keys fly.

const SmallScreen := preload("../common/small_screen.gd")
## How far the basket hangs below the balloon's position.
const BASKET: float = 90.0

@export var speed: float = 300.0
@export var airspace: Rect2 = Rect2(-240.0, 90.0, 1760.0, 440.0)
## Turn off where the balloon is only part of a picture.
@export var steerable: bool = true

var velocity: Vector2 = Vector2.ZERO

var _time: float = 0.0

@onready var _body: Node2D = %Body
@onready var _flame: Sprite2D = %Flame


func _process(delta: float) -> void:
	_time += delta
	var steering: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") if steerable else Vector2.ZERO
	velocity = velocity.lerp(steering * speed, 1.0 - exp(-3.0 * delta))
	position = (position + velocity * delta).clamp(airspace.position, airspace.end)
	if steerable:
		position.y = minf(position.y, _lowest_in_view())
	_body.rotation = velocity.x / speed * 0.14 + sin(_time * 1.3) * 0.03
	_flame.self_modulate.a = 0.75 + 0.1 * sin(_time * 17.0) - 0.4 * velocity.y / speed


## Any lower, and the bar of keys would hide the basket.
func _lowest_in_view() -> float:
	return (get_canvas_transform().affine_inverse() * SmallScreen.free_size(self)).y - BASKET
