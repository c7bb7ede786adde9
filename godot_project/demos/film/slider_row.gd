extends HBoxContainer
## A slider for one property of a FilmStock, labelled with the node's name.
## The row moves the slider, because a Slider would jump to a finger that only came to scroll the panel.

enum Gesture { NONE, UNDECIDED, SLIDING }

## How far a finger goes before it counts as sliding or scrolling.
const LEAST_SWIPE: float = 8.0

@export var property: StringName
@export var maximum: float = 1.0

var stock: FilmStock:
	set(value):
		stock = value
		_slider.set_value_no_signal(stock.get(property))

var _gesture: Gesture = Gesture.NONE
var _start: Vector2

@onready var _slider: HSlider = $Slider


func _ready() -> void:
	($Name as Label).text = name
	_slider.max_value = maximum
	_slider.value_changed.connect(func(value: float) -> void: stock.set(property, value))


func _gui_input(event: InputEvent) -> void:
	var click: InputEventMouseButton = event as InputEventMouseButton
	if event is InputEventMouseMotion:
		_move(event)
	elif click != null and click.button_index == MOUSE_BUTTON_LEFT:
		if click.pressed:
			_press(click)
		else:
			_release(click)


func _press(click: InputEventMouseButton) -> void:
	if click.position.x < _slider.position.x:
		return
	_start = click.global_position
	_gesture = Gesture.UNDECIDED if click.device == InputEvent.DEVICE_ID_EMULATION else Gesture.SLIDING
	if _gesture == Gesture.SLIDING:
		_slide_to(click)


func _move(motion: InputEventMouseMotion) -> void:
	var way: Vector2 = (motion.global_position - _start).abs()
	if _gesture == Gesture.UNDECIDED and way.length() > LEAST_SWIPE:
		_gesture = Gesture.SLIDING if way.x > way.y else Gesture.NONE
	if _gesture == Gesture.SLIDING:
		_slide_to(motion)
		accept_event()


func _release(click: InputEventMouseButton) -> void:
	if _gesture != Gesture.NONE:
		_slide_to(click)
	_gesture = Gesture.NONE


func _slide_to(event: InputEventMouse) -> void:
	var grabber: float = _slider.get_theme_icon(&"grabber").get_width()
	_slider.ratio = (event.position.x - _slider.position.x - grabber / 2.0) / (_slider.size.x - grabber)
