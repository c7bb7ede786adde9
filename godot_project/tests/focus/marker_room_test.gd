extends "res://tests/focus/marker_case.gd"
## Where markers may stand: off the HUD, inside a film's picture, and in each view that the player sees.


func add_hud(area, parent = screen):
	var panel = add_panel(parent, area, Color.BLACK)
	panel.add_to_group("limelight_hud")
	return panel


## Its picture is from x = 70 to 250.
func add_square_film(parent = screen):
	var stock = FilmStock.built_in("grade_only").duplicate()
	stock.gate_aspect = 1.0
	return add(FilmGrainRect.new(), {stock = stock}, add(CanvasLayer.new(), {}, parent))


## All that a new marker for this place draws.
func drawn_for(place, parent = screen, viewport = screen):
	var marker = mark_at(place, {}, parent)
	var box = await marked(viewport)
	marker.get_parent().free()
	return box


func test_it_keeps_off_a_bar_of_the_hud():
	var bar = add_hud(Rect2(0, 130, 320, 50))
	mark_at(Vector2(160, 2000))
	check_between(bright_box(await settled(), 2).end.y, 115, 130, "the marker's lower end")
	bar.hide()
	check_between(bright_box(await settled(), 2).end.y, 165, 180, "its lower end with the bar hidden")


func test_a_hud_in_the_corners_takes_only_its_own_place():
	var areas = [Rect2(255, 5, 60, 60), Rect2(5, 150, 80, 25)]
	for area in areas:
		add_hud(area)
	for place in [Vector2(300, 120), Vector2(170, 165), Vector2(240, 12), Vector2(8, 60)]:
		check_rect(await drawn_for(place), Rect2(place - Vector2(5, 5), Vector2(10, 10)), "the mark of a thing in view")
	for place in [Vector2(1400, -500), Vector2(290, 30), Vector2(-700, 650), Vector2(40, 160), Vector2(253, 30)]:
		var box = await drawn_for(place)
		check(box.has_area() and not areas.any(box.intersects), "the mark of %s is at %s" % [place, box])
		check(areas.any(box.grow(16).intersects), "the mark of %s is far from the HUD, at %s" % [place, box])
	check_between((await drawn_for(Vector2(2000, 400))).end.x, 305, 320, "the end of an arrow under the corner")


func test_it_keeps_off_a_hud_that_lies_over_its_viewport():
	var view = add(SubViewport.new(), {size = Vector2i(160, 90), render_target_update_mode = 4}, screen)
	add_backdrop(view)
	add(TextureRect.new(), {texture = view.get_texture(), size = Vector2(320, 180)}, screen)
	add_hud(Rect2(240, 0, 80, 180))
	check_between((await drawn_for(Vector2(900, 45), view, view)).end.x, 110, 120, "the marker's end")


func test_it_stays_inside_a_films_picture():
	var film = add_square_film()
	await frames()
	for place in [Vector2(2000, 90), Vector2(290, 90)]:
		var marker = mark_at(place)
		var image = await capture(screen)
		check_between(bright_box(image, 2).end.x, 235, 250, "the end of the icon for %s" % place)
		check(centroid(image, Rect2i(241, 80, 9, 20), 2).is_finite(), "there is no arrow to %s" % place)
		marker.free()
	film.hide()
	await frames()
	check_between((await drawn_for(Vector2(2000, 90))).end.x, 305, 320, "the marker's end with no film")


func test_it_stays_inside_a_gates_round_surround():
	var stock = FilmStock.built_in("grade_only").duplicate()
	stock.gate_strength = 1.0
	stock.gate_radius = 270
	var film = add(FilmGrainRect.new(), {stock = stock}, add(CanvasLayer.new(), {layer = -1}, screen))
	await frames(2)
	var inside = Rect2(WHOLE).grow(-0.1 * WHOLE.size.y)
	for place in [Vector2(2000, 90), Vector2(160, -900), Vector2(-1600, 1080)]:
		var box = await drawn_for(place)
		check(box.has_area() and inside.encloses(box), "the mark of %s is at %s" % [place, box])
	film.free()


func test_it_keeps_off_what_a_plain_control_of_the_hud_holds():
	var holder = add(Control.new(), {size = Vector2(4, 4)}, screen)
	holder.add_to_group("limelight_hud")
	var score = add_panel(holder, Rect2(0, 10, 60, 50), Color.BLACK)
	var box = await drawn_for(Vector2(-900, -300))
	check(box.has_area() and not box.intersects(score.get_global_rect()), "the mark is at %s" % box)


func test_a_controllers_arrow_stays_inside_a_films_picture():
	add_square_film()
	var target = add(Node2D.new(), {}, screen)
	var look = {effect = ScreenFocusController.EFFECT_MARKER, marker_color = Color.BLUE, marker_size = 120}
	add_focus(screen, look.merged({target = target}))
	for place in [Vector2(2000, 90), Vector2(290, 90)]:
		target.position = place
		await frames()
		check_between((await marked()).end.x, 225, 250, "the end of the arrow to %s" % place)


func test_a_split_screen_of_texture_rects_has_it_in_both_halves():
	add_camera_3d(screen)
	var other = add(SubViewport.new(), {size = Vector2i(160, 90), render_target_update_mode = 4}, screen)
	add_camera_3d(other)
	mark_at(Vector3.ZERO)
	check(not (await marked(other)).has_area(), "it is in a view that is not on the screen")
	add(TextureRect.new(), {texture = other.get_texture()}, screen)
	await frames(2)
	check_near((await marked(other)).get_center(), Vector2(80, 45), 1.0, "the icon in the other view")


func test_a_game_with_no_camera_has_it_beside_its_minimap():
	var holder = add(SubViewportContainer.new(), {position = Vector2(250, 0)}, add(CanvasLayer.new(), {}, screen))
	add(Camera2D.new(), {}, add(SubViewport.new(), {size = Vector2i(70, 40), world_2d = screen.world_2d}, holder))
	mark_at(Vector2(100, 120))
	check_equal((await capture(screen)).get_pixel(100, 120), Color.BLUE, "the icon")
