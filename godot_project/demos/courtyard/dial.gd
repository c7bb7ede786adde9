extends Control
## A clock that tells the real time.

const GOLD := Color(1.0, 0.76, 0.36)
const PALE := Color(1.0, 0.95, 0.8)
const NUMERALS: PackedStringArray = ["XII", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI"]


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	var zone_minutes: int = Time.get_time_zone_from_system()["bias"]
	var seconds: float = fmod(Time.get_unix_time_from_system() + zone_minutes * 60, 43200.0)
	_turn_to(0.0)
	draw_circle(Vector2.ZERO, 306.0, Color(GOLD, 0.22), true, -1.0, true)
	for ring: Vector2 in [Vector2(306, 7), Vector2(276, 3), Vector2(196, 5), Vector2(182, 2)]:
		draw_circle(Vector2.ZERO, ring.x, GOLD, false, ring.y, true)
	for minute: int in 60:
		_turn_to(minute / 60.0)
		draw_line(Vector2(0, -276), Vector2(0, -304), GOLD, 7.0 if minute % 5 == 0 else 2.5, true)
	for hour: int in 12:
		_turn_to(hour / 12.0)
		var centred := HORIZONTAL_ALIGNMENT_CENTER
		draw_string(get_theme_default_font(), Vector2(-80, -215), NUMERALS[hour], centred, 160.0, 58, PALE)
		_turn_to(hour / 12.0 - seconds / 120.0)
		draw_circle(Vector2(0, -90), 90.0, Color(0.35, 0.7, 1.0, 0.8), false, 2.0, true)
	for hand: Vector3 in [Vector3(43200, 170, 15), Vector3(3600, 262, 10), Vector3(60, 296, 4)]:
		_turn_to(fmod(seconds, hand.x) / hand.x)
		draw_colored_polygon([Vector2(0, 44), Vector2(-hand.z, 0), Vector2(0, -hand.y), Vector2(hand.z, 0)], PALE)


func _turn_to(turns: float) -> void:
	draw_set_transform(size / 2.0, turns * TAU)
