extends Node3D
## Shows the projector's beam from several seats, with either back end.

const Keys := preload("../common/keys.gd")
const SmallScreen := preload("../common/small_screen.gd")
const Overlay := preload("../common/overlay.gd")

@export var reels: Array[PackedScene] = []

var _view: int = 0

@onready var _overlay: Overlay = %Overlay
@onready var _projector: ProjectorSpotLight = %Projector
@onready var _camera: Camera3D = %Camera
@onready var _views: Node3D = %Views


func _enter_tree() -> void:
	# Compatibility has only the direct back end.
	if RenderingServer.get_current_rendering_method() != "gl_compatibility":
		(get_node("Overlay") as Overlay).hints.append("D: Back end")


func _ready() -> void:
	SmallScreen.follow(self, _fit_view)
	_camera.transform = (_views.get_child(_view) as Node3D).transform
	_show_status()


func _process(delta: float) -> void:
	var seat: Node3D = _views.get_child(_view)
	_camera.transform = _camera.transform.interpolate_with(seat.transform, 1.0 - exp(-2.5 * delta))


func _unhandled_key_input(event: InputEvent) -> void:
	match Keys.pressed(event):
		KEY_V:
			_view = (_view + 1) % _views.get_child_count()
		KEY_R:
			_projector.content_scene = reels[(reels.find(_projector.content_scene) + 1) % reels.size()]
		KEY_B:
			_projector.beam_enabled = not _projector.beam_enabled
		KEY_UP:
			_projector.beam_density = minf(_projector.beam_density + 0.1, 1.0)
		KEY_DOWN:
			_projector.beam_density = maxf(_projector.beam_density - 0.1, 0.0)
		KEY_D:
			_projector.backend = ProjectorSpotLight.BACKEND_AUTO if _is_direct() else ProjectorSpotLight.BACKEND_DIRECT
	_show_status()


## The first view is too wide for an upright screen.
func _fit_view() -> void:
	if SmallScreen.is_portrait(self) and _view == 0:
		_view = _views.get_node("Balcony").get_index()


func _is_direct() -> bool:
	return _projector.get_active_backend() == ProjectorSpotLight.BACKEND_DIRECT


func _show_status() -> void:
	var beam: String = "haze %.1f" % _projector.beam_density if _projector.beam_enabled else "no beam"
	_overlay.status = "%s back end, %s" % ["Direct" if _is_direct() else "Engine", beam]
