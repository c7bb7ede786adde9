extends DirectionalLight3D
## Compatibility adds a shadow-casting light in sRGB, which is much brighter, so it gets less energy there.

@export var compatibility_energy: float = 0.3


func _ready() -> void:
	if RenderingServer.get_current_rendering_method() == "gl_compatibility":
		light_energy = compatibility_energy
