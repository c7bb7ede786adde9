extends "res://bench/benchmark.gd"
## The processor time of a tour's step, by the number of Controls in its target. Nothing is drawn meanwhile.

const FRAMES: int = 60


func run() -> void:
	var screen: SubViewport = add_screen(Vector2i(1152, 648))
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var rows: Array[Array] = []
	for is_interactive: bool in [false, true]:
		var few: float = await _microseconds(screen, 20, is_interactive)
		var many: float = await _microseconds(screen, 20_000, is_interactive)
		rows.append(["Lets the player act" if is_interactive else "Explains", few, many, many / few])
	print_rows("A tour, µs a frame", ["A step that", "20 Controls", "20,000", "Ratio"], rows)


func _microseconds(screen: SubViewport, count: int, is_interactive: bool) -> float:
	var target := Control.new()
	target.size = Vector2(200, 100)
	for index: int in count:
		target.add_child(Control.new())
	screen.add_child(target)
	await draw_frames(5)
	var without_tour: float = await microseconds_before_drawing(FRAMES)
	var tour := ScreenFocusTour.new()
	target.add_sibling(tour)
	tour.add_step(target, "Title", "Text").interactive = is_interactive
	tour.start()
	await draw_frames(FRAMES)
	var with_tour: float = await microseconds_before_drawing(FRAMES)
	tour.free()
	target.free()
	return with_tour - without_tour
