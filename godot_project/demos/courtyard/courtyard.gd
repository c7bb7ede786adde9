extends Node2D
## Throws a choice of live pictures on a paved court. The light drifts until the pointer takes it.

const Keys := preload("../common/keys.gd")
const SmallScreen := preload("../common/small_screen.gd")
const Overlay := preload("../common/overlay.gd")

@export var pictures: Array[PackedScene]

var _time: float = 0.0
var _aim: Vector2 = Vector2.INF

@onready var _light: ProjectorLight2D = %Light
@onready var _overlay: Overlay = %Overlay


func _ready() -> void:
	SmallScreen.follow(self, _fit)
	_show_status()


func _process(delta: float) -> void:
	_time += delta
	var goal: Vector2 = _aim if _aim.is_finite() else Vector2(sin(_time * 0.3) * 70.0, sin(_time * 0.43) * 24.0)
	_light.position = _light.position.lerp(goal, 1.0 - exp(-6.0 * delta))


func _unhandled_input(event: InputEvent) -> void:
	var mouse: InputEventMouse = make_input_local(event) as InputEventMouse
	if mouse and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT:
		_aim = mouse.position
	var key: Key = Keys.pressed(event)
	if key >= KEY_1 and key < KEY_1 + pictures.size():
		_light.content_scene = pictures[key - KEY_1]
	elif key == KEY_S:
		_light.shadow_enabled = not _light.shadow_enabled
	elif key == KEY_R:
		_light.refresh_mode = (_light.refresh_mode + 1) % 3
	if key != KEY_NONE:
		_show_status()


func _fit() -> void:
	var screen: Vector2 = get_viewport_rect().size
	($Camera2D as Camera2D).zoom = Vector2.ONE * minf(minf(screen.x, screen.y) / 600.0, 1.0)


func _show_status() -> void:
	var refresh: String = ["on every frame", "%d times a second" % _light.refresh_rate, "once"][_light.refresh_mode]
	_overlay.status = "%s, drawn %s" % [_light.get_content().name, refresh]
