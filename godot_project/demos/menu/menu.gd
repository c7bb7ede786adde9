extends Control
## Opens the chosen demo, and comes back with the same card chosen.

const Card := preload("card.gd")
## Kept on the tree, which outlives this scene. A static variable would leak in the editor.
const CHOSEN_CARD: StringName = &"limelight_chosen_card"


func _ready() -> void:
	for card: Card in %Cards.get_children():
		card.pressed.connect(_open.bind(card))
	(%Cards.get_child(get_tree().get_meta(CHOSEN_CARD, 0)) as Card).grab_focus()


func _open(card: Card) -> void:
	get_tree().set_meta(CHOSEN_CARD, card.get_index())
	get_tree().change_scene_to_file.call_deferred(card.demo)
