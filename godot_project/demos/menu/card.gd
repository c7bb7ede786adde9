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


func _gui_input(event: InputEvent) -> void:
	# Not on mouse_entered, or a resting mouse would take the keyboard's choice.
	if event is InputEventMouseMotion:
		grab_focus()
