extends Node2D
## The effects need no script. This one only keeps them in proportion to the balloon on an upright screen,
## where the camera zooms in and the controller's sizes follow the shorter side.

const SmallScreen := preload("../common/small_screen.gd")
const SIZES: Array[StringName] = [&"crosshair_gap", &"blur_radius", &"spotlight_radius"]

var _usual_sizes: Dictionary[StringName, float] = {}

@onready var _focus: ScreenFocusController = %Focus


func _ready() -> void:
	for size: StringName in SIZES:
		_usual_sizes[size] = _focus.get(size)
	SmallScreen.follow(self, _fit_effects)


func _fit_effects() -> void:
	var growth: float = maxf(1.0 / get_viewport_rect().size.aspect(), 1.0)
	for size: StringName in SIZES:
		_focus.set(size, _usual_sizes[size] * growth)
