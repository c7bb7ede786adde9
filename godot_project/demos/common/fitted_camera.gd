extends Camera3D
## Widens its view on a narrow screen, so that its subject still fits.

const SmallScreen := preload("small_screen.gd")

## The width that has to show, over the height that shows on a wide screen.
@export var least_aspect: float = 1.0

@onready var _usual_fov: float = fov


func _ready() -> void:
	SmallScreen.follow(self, _fit)


func _fit() -> void:
	var widening: float = maxf(least_aspect / get_viewport().get_visible_rect().size.aspect(), 1.0)
	fov = 2.0 * rad_to_deg(atan(tan(deg_to_rad(_usual_fov / 2.0)) * widening))
