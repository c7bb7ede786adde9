extends Node3D
## The menu is ordinary Controls. The light fits it to the screen, and `interactive` lets the mouse work it.

@onready var _projector: ProjectorSpotLight = $ProjectorSpotLight
@onready var _lamp: OmniLight3D = $Lamp


func _ready() -> void:
	var menu: Node = _projector.get_content()
	(menu.get_node("%Switch") as CheckButton).toggled.connect(_lamp.set_visible)
	(menu.get_node("%Dimmer") as HSlider).value_changed.connect(_dim)
	(menu.get_node("%Name") as LineEdit).text_changed.connect(($Sign as Label3D).set_text)


func _dim(energy: float) -> void:
	_lamp.light_energy = energy
