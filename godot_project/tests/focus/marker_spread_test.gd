extends "res://tests/focus/marker_case.gd"
## Icons in view make room for each other, and for a tour's arrow.


func boxes():
	await get_tree().create_timer(0.45).timeout
	var image = await capture(screen)
	return [bright_box(image, 2), bright_box(image, 1)]


func test_icons_of_things_that_are_close_together_stand_side_by_side():
	var blue = mark_at(Vector2(100, 90))
	var green = mark_at(Vector2(102, 90), {color = Color.GREEN})
	var found = await boxes()
	check_rect(found[0], Rect2(91, 85, 10, 10), "the left icon")
	check_rect(found[1], Rect2(101, 85, 10, 10), "the right icon")
	check_near(green.get_screen_position(), Vector2(106, 90), 0.3, "the place that a script is told")
	green.get_parent().hide()
	await until(func(): return blue.get_screen_position() == Vector2(100, 90), "the other went back to its thing")


func test_an_icon_with_an_offset_keeps_to_its_point():
	mark_at(Vector2(100, 70), {offset = Vector2(0, 20)})
	mark_at(Vector2(102, 90), {color = Color.GREEN})
	var found = await boxes()
	check_rect(found[0], Rect2(95, 85, 10, 10), "the icon with an offset")
	check_rect(found[1], Rect2(105, 85, 10, 10), "the other")


func test_a_marker_keeps_off_a_tours_arrow_to_the_same_thing():
	var marker = mark_at(Vector2(2000, 90))
	var alone = await marked()
	var tour = add(ScreenFocusTour.new(), {outline_color = Color.GREEN}, screen)
	tour.add_step(marker.get_parent(), "", "Go")
	tour.start()
	await get_tree().create_timer(0.45).timeout
	var side = Rect2i(240, 78, 80, 24)
	var image = (await capture(screen)).get_region(side)
	var found = [bright_box(image, 2), bright_box(image, 1)]
	check(found[0].has_area() and found[1].has_area(), "the marker and the arrow are %s" % [found])
	check(not found[0].intersects(found[1]), "the marker and the arrow meet: %s" % [found])
	tour.skip()
	await until(func(): return marker.get_screen_position().x > alone.position.x, "the marker went back to the edge")
