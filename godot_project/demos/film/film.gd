extends Node2D
## Picks and edits a film stock, and compares it with the clean picture.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const SmallScreen := preload("../common/small_screen.gd")
const SliderRow := preload("slider_row.gd")
const NightLut := preload("night_lut.gd")
const SCENERIES: Array[PackedScene] = [preload("../scenery/evening.tscn"), preload("../scenery/night.tscn")]
## The stocks that the number keys pick.
const NUMBERED_STOCKS: int = 7
const PANEL_WIDTH: float = 350.0

## The share of the picture's width that shows the film.
var split: float = 0.5:
	set(value):
		split = clampf(value, 0.0, 1.0)
		_lay_out()

var _lut: Texture2D
var _scenery_index: int = 0

@onready var _scenery: Node = $Scenery
@onready var _overlay: Overlay = %Overlay
@onready var _picture: Control = %Picture
@onready var _after: Control = %After
@onready var _divider: Control = %Divider
@onready var _film: FilmGrainRect = %Film


func _ready() -> void:
	# Each button is named after a built-in stock.
	for button: Button in %Stocks.get_children():
		button.pressed.connect(_pick.bind(button))
	# These are in the order of the EVENT_ constants.
	for button: Button in %Events.get_children():
		button.pressed.connect(_cue.bind(button.get_index()))
	_pick(%Stocks.get_node("newsreel"))
	_picture.resized.connect(_lay_out)
	SmallScreen.follow(self, _place_panel)
	(_overlay.get_node("%Bar") as Control).item_rect_changed.connect(_place_panel)
	_lay_out()


func _process(delta: float) -> void:
	split += Input.get_axis("ui_left", "ui_right") * delta * 0.6


func _unhandled_key_input(event: InputEvent) -> void:
	var key: Key = Keys.pressed(event)
	if key >= KEY_1 and key < KEY_1 + NUMBERED_STOCKS:
		_pick(%Stocks.get_child(key - KEY_1))
	elif key == KEY_SPACE:
		_film.playing = not _film.playing
	elif key == KEY_M:
		FilmGrainRect.set_reduced_motion(not FilmGrainRect.is_reduced_motion())
	_show_status()


func _on_picture_gui_input(event: InputEvent) -> void:
	var mouse: InputEventMouse = event as InputEventMouse
	if mouse != null and mouse.button_mask & MOUSE_BUTTON_MASK_LEFT:
		split = mouse.position.x / _picture.size.x


func _on_hold_frames_toggled(on: bool) -> void:
	_film.hold_frames = on


func _on_pixel_art_toggled(on: bool) -> void:
	(%LargePixels as Control).visible = on
	_film.pixel_art = on


func _on_lut_toggled(on: bool) -> void:
	_lut = NightLut.make() if on else null
	_film.stock.lut = _lut


## All is white now, so the scene can change unseen.
func _on_burned_through() -> void:
	var place: Vector2 = (_scenery.get_node("Balloon") as Node2D).position
	_scenery.free()
	_scenery_index = 1 - _scenery_index
	_scenery = SCENERIES[_scenery_index].instantiate()
	_scenery.get_node("Balloon").set("position", place)
	_scenery.get_node("Balloon").set("steerable", false)
	add_child(_scenery)
	_place_panel()


func _cue(event: int) -> void:
	# A cue mark is at the far right, and a burn hides a change of the whole picture.
	if event >= FilmGrainRect.EVENT_CUE_MARK:
		split = 1.0
	_film.playing = true
	_film.cue(event)
	_show_status()
	if event == FilmGrainRect.EVENT_SLIP and FilmGrainRect.is_reduced_motion():
		_overlay.status = "Reduced motion has no slips. Press M."


func _pick(button: Button) -> void:
	button.button_pressed = true
	_film.stock = FilmStock.built_in(button.name)
	_film.stock.lut = _lut
	for row: SliderRow in %Sliders.get_children():
		row.stock = _film.stock
	_show_status()


## Beside the picture, or on an upright screen under it.
func _place_panel() -> void:
	var screen: Vector2 = get_viewport_rect().size
	var panel: Control = $Screen/Panel
	var is_portrait: bool = SmallScreen.is_portrait(self)
	_picture.offset_right = 0.0 if is_portrait else -PANEL_WIDTH
	_picture.offset_bottom = screen.x * 0.75 - screen.y if is_portrait else 0.0
	_overlay.panel_width = -_picture.offset_right
	panel.offset_left = -screen.x if is_portrait else -PANEL_WIDTH
	panel.offset_top = screen.x * 0.75 if is_portrait else 0.0
	var bar: Control = _overlay.get_node("%Bar")
	panel.get_theme_stylebox(&"panel").content_margin_bottom = minf(screen.y - bar.position.y + 8.0, screen.y / 2.0)
	SmallScreen.size_for_touch(panel)
	_scenery.get_node("Camera").set("shown_size", _picture.size if SmallScreen.is_small(self) else Vector2.ZERO)


## The film keeps the whole picture's size and is only clipped, so its vignette and gate stay put.
func _lay_out() -> void:
	var hidden_width: float = roundf(_picture.size.x * (1.0 - split))
	_after.offset_right = -hidden_width
	_film.offset_right = hidden_width
	_divider.position.x = _picture.size.x - hidden_width - _divider.size.x / 2.0


func _show_status() -> void:
	var pace: String = "%d frames a second" % _film.stock.frame_rate if _film.playing else "Paused"
	_overlay.status = pace + (", reduced motion" if FilmGrainRect.is_reduced_motion() else "")
