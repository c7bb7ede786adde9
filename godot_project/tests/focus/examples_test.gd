extends "res://tests/focus/focus_case.gd"
## The scenes in examples/, as a game would run them.

var screen


func open(title):
	screen = add_screen(Vector2i(480, 270))
	var scene = add(load("res://examples/%s/%s.tscn" % [title, title]).instantiate(), {}, screen)
	await frames(2)
	return scene


func test_the_crosshair_is_on_the_mouse():
	await open("crosshair")
	add_backdrop(screen)
	await Hand.new(screen).move(Vector2(90, 200))
	check_near(find_crosshair(await capture(screen)), Vector2(90, 200), 0.5, "the crosshair")


func test_the_markers_show_a_mark_and_an_arrow():
	var scene = await open("markers")
	var markers = [scene.get_node("Chest/Marker"), scene.get_node("Exit/Marker")]
	scene.get_node("AnimationPlayer").stop()
	var image = await capture(screen, 2)
	check_equal(markers.map(func(marker): return marker.is_on_screen()), [true, false], "which is on screen")
	for marker in markers:
		var area = Rect2i(marker.get_screen_position() - Vector2(6, 6), Vector2(12, 12))
		check(bright_box(image.get_region(area), 1).has_area(), "%s has no icon" % marker.get_parent().name)
