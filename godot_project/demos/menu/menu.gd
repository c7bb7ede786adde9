extends Control
## Opens the chosen demo, and comes back with the same card chosen.

const Card := preload("card.gd")

static var _chosen: int = 0


func _ready() -> void:
	for card: Card in %Cards.get_children():
		card.pressed.connect(_open.bind(card))
	(%Cards.get_child(_chosen) as Card).grab_focus()


func _open(card: Card) -> void:
	_chosen = card.get_index()
	get_tree().change_scene_to_file.call_deferred(card.demo)
