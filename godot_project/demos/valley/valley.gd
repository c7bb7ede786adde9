extends Node3D
## Cloud shadows drift over a valley. Only the sun knows of them: no material here does.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
## In metres a second.
const WINDS: Array[float] = [9.0, 24.0, 0.0]
const WIND_DIRECTION: Vector2 = Vector2(0.6, -0.8)

@export var sky: ShaderMaterial

var _wind: int = 0
var _drift: float = 0.0
var _has_clouds: bool = true

@onready var _sun: ProjectorDirectionalLight = %Sun
@onready var _cover: float = _sun.pattern_cover
@onready var _overlay: Overlay = %Overlay


func _ready() -> void:
	# Compatibility adds a shadowed light in sRGB, which makes it brighter.
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		_sun.light_energy *= 0.3
	_show_status()


func _process(delta: float) -> void:
	_sun.pattern_cover = move_toward(_sun.pattern_cover, _cover, delta * 0.3)
	_sun.frame_opacity = move_toward(_sun.frame_opacity, float(_has_clouds), delta * 2.0)
	_drift = fposmod(_drift + WINDS[_wind] * delta * 0.0004, 10.0)
	sky.set_shader_parameter(&"cover", _sun.pattern_cover)
	sky.set_shader_parameter(&"drift", _drift)
	(%Sails as Node3D).rotate_object_local(Vector3.BACK, WINDS[_wind] * delta * 0.07)


func _unhandled_key_input(event: InputEvent) -> void:
	match Keys.pressed(event):
		KEY_UP:
			_cover = minf(_cover + 0.15, 0.9)
		KEY_DOWN:
			_cover = maxf(_cover - 0.15, 0.0)
		KEY_W:
			_wind = (_wind + 1) % WINDS.size()
			_sun.frame_scroll = WIND_DIRECTION * WINDS[_wind]
		KEY_SPACE:
			_has_clouds = not _has_clouds
	_show_status()


func _show_status() -> void:
	var weather: String = "%d%% cloud, wind at %d m/s" % [roundi(_cover * 100.0), WINDS[_wind]]
	_overlay.status = weather if _has_clouds else "A plain sun"
