extends Node2D
## The tour needs no script. This one only lets it be taken again, and fits the HUD to a phone.

const Keys := preload("../common/keys.gd")
const SmallScreen := preload("../common/small_screen.gd")


func _ready() -> void:
	SmallScreen.follow(self, _lay_out)
	($Overlay/Bar as Control).item_rect_changed.connect(_lay_out)


func _unhandled_key_input(event: InputEvent) -> void:
	if Keys.pressed(event) == KEY_T:
		(%Tour as ScreenFocusTour).start()


func _lay_out() -> void:
	var is_small: bool = SmallScreen.is_small(self)
	var cargo: Control = %Cargo
	($Hud/Map as Control).visible = not is_small
	(%Fuel as Control).position = Vector2(12.0, 48.0) if is_small else Vector2(36.0, 104.0)
	cargo.offset_bottom = -($Overlay/Bar as Control).size.y - (16.0 if is_small else 52.0)
	cargo.offset_right = -56.0 if is_small else -36.0
	cargo.offset_left = cargo.offset_right - 220.0
	cargo.offset_top = cargo.offset_bottom - 204.0
