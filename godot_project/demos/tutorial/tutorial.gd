extends Node2D
## Moves a modal spotlight through the children of Steps. The controller keeps the card beside it.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const Card := preload("card.gd")
const Step := preload("step.gd")

var _index: int = 0

@onready var _overlay: Overlay = %Overlay
@onready var _focus: ScreenFocusController = %Focus
@onready var _card: Card = %Card
@onready var _next: Button = %Next
@onready var _steps: Array[Node] = %Steps.get_children()


func _ready() -> void:
	_focus.spotlight_exceptions = [_overlay.get_node("Bar")]
	_focus.spotlight_pressed_outside.connect(_card.flash.unbind(1))
	_next.pressed.connect(_advance)
	(%Letter as Button).pressed.connect(_show_step.bind(_steps.size()))
	_show_step(0)


func _input(event: InputEvent) -> void:
	if Keys.pressed(event) == KEY_SPACE:
		# Or the button that has the focus would take it too.
		get_viewport().set_input_as_handled()
		_advance()


func _advance() -> void:
	_show_step((_index + 1) % (_steps.size() + 1))


## The index after the last step lifts the spotlight.
func _show_step(index: int) -> void:
	_index = index
	var finished: bool = index == _steps.size()
	_card.visible = not finished
	_overlay.status = "Finished. Space starts again." if finished else ""
	_focus.fade_to(0.0 if finished else 1.0)
	if finished:
		return
	var step: Step = _steps[index]
	_focus.target = step.subject
	(%Count as Label).text = "Step %d of %d" % [index + 1, _steps.size()]
	(%Heading as Label).text = step.heading
	(%Advice as Label).text = step.advice
	_next.visible = not step.subject is Button
	_card.reset_size()
