extends HBoxContainer
## A slider for one property of a FilmStock, labelled with the node's name.

@export var property: StringName
@export var maximum: float = 1.0

var stock: FilmStock:
	set(value):
		stock = value
		_slider.set_value_no_signal(stock.get(property))

@onready var _slider: HSlider = $Slider


func _ready() -> void:
	($Name as Label).text = name
	_slider.max_value = maximum
	_slider.value_changed.connect(func(value: float) -> void: stock.set(property, value))
