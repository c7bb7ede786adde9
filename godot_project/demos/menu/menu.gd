extends Control
## Opens the chosen demo, and comes back with the same card chosen.

const Browser := preload("../common/browser.gd")
const SmallScreen := preload("../common/small_screen.gd")
const Card := preload("card.gd")
## Kept on the tree, which outlives this scene. A static variable would leak in the editor.
const CHOSEN_CARD: StringName = &"limelight_chosen_card"
const SCROLLED_TO: StringName = &"limelight_scrolled_to"

@onready var _scroll: ScrollContainer = $Scroll


func _ready() -> void:
	if get_viewport() == get_tree().root:
		Browser.enter_menu()
	SmallScreen.follow(self, _lay_out)
	for card: Card in %Cards.get_children():
		card.pressed.connect(_open.bind(card))
	(%Cards.get_child(get_tree().get_meta(CHOSEN_CARD, 0)) as Card).grab_focus()
	# The page has no height to scroll through until it is laid out.
	_scroll.sort_children.connect(_scroll_back, CONNECT_DEFERRED | CONNECT_ONE_SHOT)


func _scroll_back() -> void:
	if is_inside_tree():
		_scroll.scroll_vertical = get_tree().get_meta(SCROLLED_TO, 0)


func _open(card: Card) -> void:
	get_tree().set_meta(CHOSEN_CARD, card.get_index())
	get_tree().set_meta(SCROLLED_TO, _scroll.scroll_vertical)
	get_tree().change_scene_to_file.call_deferred(card.demo)


func _lay_out() -> void:
	var is_small: bool = SmallScreen.is_small(self)
	var grid: GridContainer = %Cards
	var room: float = get_viewport_rect().size.x - 12.0
	grid.columns = clampi(floori(room / 185.0), 1, 6)
	var width: float = minf(floorf(room / grid.columns) - 12.0, 240.0)
	for card: Card in grid.get_children():
		card.set_width(width)
	# A phone has no use for the keys.
	(%Overlay as CanvasLayer).visible = not is_small
	_scroll.offset_bottom = 0.0 if is_small else -52.0
