extends ColorRect
## The video's way to follow a node: a full-screen rectangle whose script sets a uniform on every frame.

var target: Node2D


func _process(_delta: float) -> void:
	var screen_size: Vector2 = get_viewport_rect().size
	var place: Vector2 = target.get_global_transform_with_canvas().origin.clamp(Vector2.ZERO, screen_size)
	(material as ShaderMaterial).set_shader_parameter(&"target", place / screen_size)
