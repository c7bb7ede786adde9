extends Node3D
## A puzzle. The code on the projected keypad lights the red pane, and the orb in that pane's light lifts the door.

const Keypad := preload("keypad.gd")
const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const ORB_RADIUS: float = 0.25
## Where the orb can go, on the floor's x and z.
const REACH := Rect2(-3.0, -1.2, 6.4, 3.6)
## In metres a second.
const ORB_SPEED: float = 2.0
const DOOR_SPEED: float = 1.1
const DOOR_LIFT: float = 2.3

var _is_solved: bool = false
var _is_dragging: bool = false
var _lift: float = 0.0

@onready var _overlay: Overlay = %Overlay
@onready var _window: ProjectorSpotLight = %Window
@onready var _keypad: Keypad = (%KeypadLight as ProjectorSpotLight).get_content()
@onready var _orb: MeshInstance3D = %Orb
@onready var _door: Node3D = %Door
@onready var _shut_height: float = _door.position.y


func _ready() -> void:
	_keypad.solved.connect(_light_red_pane)


func _process(delta: float) -> void:
	var way: Vector2 = Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	_move_orb(_orb.position + Vector3(way.x, 0.0, way.y) * ORB_SPEED * delta)

	var light: Color = _window.get_light_at(_orb.global_position, ORB_RADIUS)
	var is_in_red: bool = light.r > 0.3 and light.r > 4.0 * maxf(light.g, light.b)
	var glass: StandardMaterial3D = _orb.material_override
	glass.emission = glass.emission.lerp((light * 0.2).linear_to_srgb().clamp(), minf(delta * 8.0, 1.0))

	_lift = move_toward(_lift, DOOR_LIFT if is_in_red else 0.0, DOOR_SPEED * delta)
	_door.position.y = _shut_height + _lift
	(%Treasure as Light3D).light_energy = _lift * 3.0
	if is_in_red:
		_overlay.status = "The vault is open"
	else:
		_overlay.status = "Hold the orb in the red light" if _is_solved else "Click the year on the keypad"


func _unhandled_input(event: InputEvent) -> void:
	var key: Key = Keys.pressed(event)
	if key >= KEY_1 and key <= KEY_9:
		_keypad.enter(key - KEY_0)
	var mouse: InputEventMouse = event as InputEventMouse
	if mouse == null:
		return
	# A click that the keypad has taken never comes here.
	if mouse is InputEventMouseButton and (mouse as InputEventMouseButton).button_index == MOUSE_BUTTON_LEFT:
		_is_dragging = mouse.is_pressed()
	if _is_dragging:
		var camera: Camera3D = get_viewport().get_camera_3d()
		var ray: Vector3 = camera.project_ray_normal(mouse.position)
		var hit: Variant = Plane(Vector3.UP, _orb.position.y).intersects_ray(camera.global_position, ray)
		if hit != null:
			_move_orb(hit)


func _move_orb(to: Vector3) -> void:
	var place: Vector2 = Vector2(to.x, to.z).clamp(REACH.position, REACH.end)
	_orb.position = Vector3(place.x, _orb.position.y, place.y)


func _light_red_pane() -> void:
	_is_solved = true
	create_tween().tween_property(_window.get_content().get_node("Red"), "modulate", Color(1.0, 0.12, 0.08), 0.8)
