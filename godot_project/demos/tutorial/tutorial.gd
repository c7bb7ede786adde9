extends Node2D
## Moves a spotlight through the children of Steps, with a card of advice beside it.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const Step := preload("step.gd")
const MARGIN: Vector2 = Vector2(16.0, 16.0)

var _index: int = 0
var _step: Step

@onready var _overlay: Overlay = %Overlay
@onready var _focus: ScreenFocusController = %Focus
@onready var _card: Control = %Card
@onready var _steps: Array[Node] = %Steps.get_children()


func _ready() -> void:
	_show_step(0)


func _process(_delta: float) -> void:
	var screen: Vector2 = get_viewport_rect().size
	var corner: Vector2 = _focus.get_target_uv() * screen + _step.card_offset - _card.size / 2.0
	_card.position = corner.clamp(MARGIN, screen - _card.size - MARGIN)


func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.pressed(event) == KEY_SPACE:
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
	_step = _steps[index]
	_focus.target = _step.subject
	(%Count as Label).text = "Step %d of %d" % [index + 1, _steps.size()]
	(%Heading as Label).text = _step.heading
	(%Advice as Label).text = _step.advice
