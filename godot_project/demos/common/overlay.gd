extends CanvasLayer
## A demo's title and keys, which can be clicked or touched, above every effect. Esc goes back to the menu.

const MENU: String = "res://demos/menu/menu.tscn"
const ScreenKey := preload("screen_key.gd")

@export var title: String
## Each is written as "Keys: Action", with keys such as "Space", "Up / Down", "1-3" or "Arrows".
@export var hints: PackedStringArray
@export var leads_to_menu: bool = true

## The line under the title.
var status: String:
	set(text):
		status = text
		(%Status as Label).text = text

var _is_leaving: bool = false


func _ready() -> void:
	(%Title as Label).text = title
	for hint: String in hints:
		_add_hint(hint.get_slice(": ", 0), hint.get_slice(": ", 1))
	if leads_to_menu:
		_add_hint("Escape", "Menu")


func _unhandled_input(event: InputEvent) -> void:
	# On release, since Godot logs an error if a Control leaves the tree while it is touched.
	_is_leaving = _is_leaving or (leads_to_menu and event.is_action_pressed("ui_cancel"))
	if _is_leaving and event.is_action_released("ui_cancel"):
		get_tree().change_scene_to_file.call_deferred(MENU)


func _add_hint(keys: String, action: String) -> void:
	var hint: HBoxContainer = HBoxContainer.new()
	hint.add_theme_constant_override(&"separation", 4)
	var codes: Array[Key] = _codes_of(keys)
	for code: Key in codes:
		hint.add_child(ScreenKey.new(code))
	var label: Label = Label.new()
	label.text = " " + action if codes else "%s: %s" % [keys, action]
	label.add_theme_font_size_override(&"font_size", 14)
	hint.add_child(label)
	if codes.size() == 1:
		label.mouse_filter = Control.MOUSE_FILTER_STOP
		label.gui_input.connect(_press_by_label.bind(hint.get_child(0)))
	%Hints.add_child(hint)


func _press_by_label(event: InputEvent, key: ScreenKey) -> void:
	if event is InputEventMouseButton and (event as InputEventMouseButton).button_index == MOUSE_BUTTON_LEFT:
		key.hold(event.is_pressed())


func _codes_of(keys: String) -> Array[Key]:
	var codes: Array[Key] = []
	if keys == "Arrows":
		codes.assign(ScreenKey.ARROWS.keys())
	elif keys.length() == 3 and keys[1] == "-":
		codes.assign(range(keys.unicode_at(0), keys.unicode_at(2) + 1))
	else:
		codes.assign(Array(keys.split(" / ")).map(OS.find_keycode_from_string))
	return codes.filter(func(code: Key) -> bool: return code != KEY_NONE)
