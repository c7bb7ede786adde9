extends Node3D
## Slides of any shape stay inside the frame, since the light has a Frame Aspect.

@export var slides: Array[Texture2D] = []

@onready var _projector: ProjectorSpotLight = $Projector


func _show_next() -> void:
	_projector.source_texture = slides[(slides.find(_projector.source_texture) + 1) % slides.size()]
