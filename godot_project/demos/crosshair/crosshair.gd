extends Control
## Restyles a crosshair that follows the mouse, and shows where it is.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const SmallScreen := preload("../common/small_screen.gd")
## The room that the constellations and their names take.
const CHART_SIZE := Vector2(1040, 640)

@export var colors: Array[Color] = [Color("c9ff8a"), Color("ffd98a"), Color("ff8fa8"), Color("8ae2ff")]

var _color: int = 0

@onready var _overlay: Overlay = %Overlay
@onready var _focus: ScreenFocusController = %Focus


func _ready() -> void:
	SmallScreen.follow(self, _fit_chart)


func _process(_delta: float) -> void:
	var uv: Vector2 = _focus.get_target_uv()
	_overlay.status = "UV %.3f, %.3f" % [uv.x, uv.y]


func _unhandled_key_input(event: InputEvent) -> void:
	match Keys.pressed(event):
		KEY_C:
			_color = (_color + 1) % colors.size()
			_focus.crosshair_color = colors[_color]
		KEY_G:
			_focus.crosshair_gap = fmod(_focus.crosshair_gap + 22.0, 88.0)
		KEY_S:
			_focus.smoothing = 0.0 if _focus.smoothing > 0.0 else 0.15
		KEY_SPACE:
			_focus.toggle()


## The stars shrink to fit, and their names keep a size that can be read.
func _fit_chart() -> void:
	var room: Vector2 = get_viewport_rect().size / CHART_SIZE
	var chart: Control = $Chart
	chart.scale = Vector2.ONE * minf(minf(room.x, room.y), 1.0)
	for label: Label in chart.find_children("*", "Label"):
		label.pivot_offset = Vector2(label.get_minimum_size().x / 2.0, 0.0)
		label.scale = Vector2.ONE / chart.scale
