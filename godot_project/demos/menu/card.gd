@tool
extends Button
## One demo in the menu.

@export_file("*.tscn") var demo: String
@export var title: String
@export var summary: String
@export var picture: Texture2D


func _ready() -> void:
	($Title as Label).text = title
	($Summary as Label).text = summary
	($Picture as TextureRect).texture = picture


## A narrow card has two lines for its summary.
func set_width(width: float) -> void:
	var text_height: float = 63.0 if width > 230.0 else 82.0
	custom_minimum_size = Vector2(width, roundf((width - 16.0) * 9.0 / 16.0) + 8.0 + text_height)
	($Picture as Control).offset_bottom = -text_height
	($Title as Control).offset_top = 7.0 - text_height
	($Summary as Control).offset_top = 32.0 - text_height


func _gui_input(event: InputEvent) -> void:
	# Not on mouse_entered, or a resting mouse would take the keyboard's choice.
	if event is InputEventMouseMotion:
		grab_focus()
