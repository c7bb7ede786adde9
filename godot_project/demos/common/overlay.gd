extends CanvasLayer
## A demo's title and keys, which can be clicked or touched, above every effect. Esc goes back to the menu.

const MENU: String = "res://demos/menu/menu.tscn"
const Browser := preload("browser.gd")
const SmallScreen := preload("small_screen.gd")
const ScreenKey := preload("screen_key.gd")
## More keys than this in one hint may go onto two rows.
const KEYS_TOGETHER: int = 4

@export var title: String
## Each is written as "Keys: Action", with keys such as "Space", "Up / Down", "1-3" or "Arrows".
@export var hints: PackedStringArray
@export var leads_to_menu: bool = true

## The line under the title.
var status: String:
	set(text):
		status = text
		(%Status as Label).text = text

## The width of the demo's own panel on the right, which Esc keeps off.
var panel_width: float = 0.0:
	set(width):
		if width != panel_width:
			panel_width = width
			_lay_out()

var _is_leaving: bool = false
var _exit: Control
var _browser := Browser.new()

@onready var _bar: PanelContainer = %Bar


func _ready() -> void:
	_bar.add_to_group(SmallScreen.KEY_BARS)
	(%Title as Label).text = title
	for hint: String in hints:
		_add_hint(hint.get_slice(": ", 0), hint.get_slice(": ", 1))
	if leads_to_menu:
		_add_hint("Escape", "Menu")
		_exit = %Hints.get_child(-1)
		_exit.theme = _bar.theme
	if get_viewport() == get_tree().root:
		Browser.take_reduced_motion(get_tree())
		if leads_to_menu:
			_browser.enter_demo(_go_to_menu)
		get_tree().root.size_changed.connect(_fit_window, CONNECT_DEFERRED)
		_fit_window()
	SmallScreen.follow(self, _lay_out)
	_bar.minimum_size_changed.connect(_lay_out, CONNECT_DEFERRED)


func _unhandled_input(event: InputEvent) -> void:
	# On release, since Godot logs an error if a Control leaves the tree while it is touched.
	_is_leaving = _is_leaving or (leads_to_menu and event.is_action_pressed("ui_cancel"))
	if _is_leaving and event.is_action_released("ui_cancel"):
		_go_to_menu()


func _go_to_menu() -> void:
	get_tree().paused = false
	get_tree().change_scene_to_file.call_deferred(MENU)


func _fit_window() -> void:
	if is_inside_tree():
		SmallScreen.fit_window(get_tree().root)


func _lay_out() -> void:
	if not is_inside_tree():
		return
	var is_small: bool = SmallScreen.is_small(self)
	var screen: Vector2 = get_viewport().get_visible_rect().size
	var gap: int = 8 if is_small else 16
	%Hints.add_theme_constant_override(&"h_separation", gap)
	SmallScreen.size_for_touch(self)
	if _exit:
		# A phone has no room for it in the bar.
		var parent: Node = self if is_small else %Hints
		if _exit.get_parent() != parent:
			_exit.reparent(parent)
		(_exit.get_child(1) as Control).visible = not is_small
		if is_small:
			_exit.reset_size()
			_exit.position = Vector2(screen.x - panel_width - SmallScreen.TOUCH_SIZE - 6.0, 6.0)
	var width: float = _bar.get_theme_stylebox(&"panel").get_minimum_size().x - gap
	for hint: Control in %Hints.get_children():
		width += hint.get_combined_minimum_size().x + gap
	_bar.size = Vector2(minf(width + 1.0, screen.x - 8.0), 0.0)
	_bar.position = Vector2((screen.x - _bar.size.x) / 2.0, screen.y - _bar.size.y - (4.0 if is_small else 16.0))
	($Heading as Control).position = Vector2(12.0, 6.0) if is_small else Vector2(28.0, 18.0)


func _add_hint(keys: String, action: String) -> void:
	var hint: HBoxContainer = _add_group()
	var codes: Array[Key] = _codes_of(keys)
	for code: Key in codes:
		if hint.get_child_count() == KEYS_TOGETHER:
			hint = _add_group()
		hint.add_child(ScreenKey.new(code))
	var label: Label = Label.new()
	label.text = " " + action if codes else "%s: %s" % [keys, action]
	label.add_theme_font_size_override(&"font_size", 14)
	hint.add_child(label)
	if codes.size() == 1:
		label.mouse_filter = Control.MOUSE_FILTER_STOP
		label.gui_input.connect((hint.get_child(0) as ScreenKey).take)


func _add_group() -> HBoxContainer:
	var group: HBoxContainer = HBoxContainer.new()
	group.add_theme_constant_override(&"separation", 4)
	%Hints.add_child(group)
	return group


func _codes_of(keys: String) -> Array[Key]:
	var codes: Array[Key] = []
	if keys == "Arrows":
		codes.assign(ScreenKey.ARROWS.keys())
	elif keys.length() == 3 and keys[1] == "-":
		codes.assign(range(keys.unicode_at(0), keys.unicode_at(2) + 1))
	else:
		codes.assign(Array(keys.split(" / ")).map(OS.find_keycode_from_string))
	return codes.filter(func(code: Key) -> bool: return code != KEY_NONE)
