extends CanvasLayer
## A demo's title and key hints, above every effect. Esc goes back to the menu.

const MENU: String = "res://demos/menu/menu.tscn"
const KeyHint: PackedScene = preload("key_hint.tscn")

@export var title: String
## Each is written as "Key: Action".
@export var hints: PackedStringArray
@export var leads_to_menu: bool = true

## The line under the title.
var status: String:
	set(text):
		status = text
		(%Status as Label).text = text


func _ready() -> void:
	(%Title as Label).text = title
	for hint: String in hints:
		_add_hint(hint.get_slice(": ", 0), hint.get_slice(": ", 1))
	if leads_to_menu:
		_add_hint("Esc", "Menu")


func _unhandled_input(event: InputEvent) -> void:
	if leads_to_menu and event.is_action_pressed("ui_cancel"):
		get_tree().change_scene_to_file.call_deferred(MENU)


func _add_hint(key: String, action: String) -> void:
	var hint: Control = KeyHint.instantiate()
	(hint.get_node("Key") as Label).text = key
	(hint.get_node("Action") as Label).text = action
	%Hints.add_child(hint)
