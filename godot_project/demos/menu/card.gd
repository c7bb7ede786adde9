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
