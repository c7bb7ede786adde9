extends PanelContainer
## The tutorial's callout. The controller places it; it only draws a pointer on the side that faces the target.

const POINTER_LENGTH: float = 13.0
## The pointer keeps off the rounded corners.
const CORNER: Vector2 = Vector2(28.0, 28.0)
const TOWARDS_TARGET: Dictionary[int, Vector2] = {
	ScreenFocusController.CALLOUT_BELOW: Vector2.UP,
	ScreenFocusController.CALLOUT_ABOVE: Vector2.DOWN,
	ScreenFocusController.CALLOUT_RIGHT: Vector2.LEFT,
	ScreenFocusController.CALLOUT_LEFT: Vector2.RIGHT,
}

@export var focus: ScreenFocusController


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var way: Vector2 = TOWARDS_TARGET.get(focus.get_callout_side(), Vector2.ZERO)
	if way == Vector2.ZERO:
		return
	var facing: Vector2 = (focus.get_target_rect().get_center() - position).clamp(CORNER, size - CORNER)
	var root: Vector2 = facing * way.orthogonal().abs() + size * way.max(Vector2.ZERO) - way
	var side: Vector2 = way.orthogonal() * POINTER_LENGTH
	var paper: Color = (get_theme_stylebox(&"panel") as StyleBoxFlat).bg_color
	draw_colored_polygon([root - side, root + way * POINTER_LENGTH, root + side], paper)


## Draws the eye back after a press in the dark.
func flash() -> void:
	create_tween().tween_property(self, "self_modulate", Color.WHITE, 0.4).from(Color(1.0, 0.8, 0.45))
