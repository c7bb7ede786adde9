extends "res://tests/focus/focus_case.gd"
## What a tour draws.

var screen
var tour


func runs_right_to_left_too():
	return renderer() == "gl_compatibility"


func before():
	screen = add_screen(Vector2i(400, 225))
	tour = add(ScreenFocusTour.new(), {outline_color = Color.GREEN, outline_width = 10, glide_duration = 0.0}, screen)


func card():
	return tour.find_child("Card", true, false)


## Its blue is the card's alone.
func settled_picture():
	await frames(2)
	if card():
		var frame = card().get_canvas_layer_node().get_child(0)
		await until(func(): return frame.modulate.a == 1.0, "the card showed")
	await get_tree().create_timer(0.4).timeout
	return await capture(screen, 4)


func test_the_target_is_lit_and_outlined_and_the_card_points_at_it():
	add_backdrop(screen, Color.RED)
	var target = add_panel(screen, Rect2(30, 20, 60, 30), Color.RED)
	tour.add_step(target, "Title", "Text")
	tour.start()
	var image = await settled_picture()
	check_equal(image.get_pixel(60, 35), Color.RED, "the target")
	check_near(image.get_pixel(390, 10).r, 0.35, 0.03, "the shade")
	var column = range(50, 58).map(func(y): return image.get_pixel(60, y))
	check(column.any(func(pixel): return pixel.g > 0.9 and pixel.r < 0.1), "the light has no outline: %s" % [column])
	var drawn = bright_box(image, 2)
	var area = card().get_global_rect()
	check_near(drawn.end, area.end, 1.5, "the card's far corner")
	check(area.position.y - drawn.position.y >= 4.0, "no pointer stands out of %s in %s" % [area, drawn])
	var row = image.get_region(Rect2i(0, int(area.position.y) - 3, 400, 1))
	check_near(bright_box(row, 2).get_center().x, 60.0, 1.0, "the pointer")
	tour.skip()
	check_equal(bright_box(await settled_picture()).size, Vector2(screen.size), "what is bright afterwards")


func test_the_light_glides_from_a_2d_node_to_a_3d_one():
	var camera = add_camera_3d(screen)
	add_backdrop(screen, Color.RED)
	tour.card_scene = PackedScene.new()
	var empty = Control.new()
	tour.card_scene.pack(empty)
	empty.free()
	tour.outline_color = Color.TRANSPARENT
	var targets = [add_marker(screen, Vector2(50, 50)), add_marker_3d(screen, Vector3(3, -1, 0))]
	targets.map(tour.add_step)
	tour.start()
	check_near(bright_box(await settled_picture()).get_center(), Vector2(50, 50), 1.0, "the light on the 2D node")
	tour.glide_duration = 0.7
	tour.next()
	var places = []
	var goal = camera.unproject_position(targets[1].position)
	while places.size() < 300 and (places.is_empty() or places[-1].distance_to(goal) > 1.0):
		places.append(bright_box(await capture(screen)).get_center())
	check_near(places[-1], goal, 1.0, "the light on the 3D node")
	check(places.any(func(place): return place.x > 70 and place.x < goal.x - 20), "it jumped: %s" % [places])


func test_the_light_stays_on_its_target_while_the_shade_fades_out():
	add_backdrop(screen, Color.RED)
	tour.add_step(add_panel(screen, Rect2(30, 20, 60, 30), Color.RED), "Title", "Text")
	tour.start()
	await settled_picture()
	tour.skip()
	for frame in 3:
		check_equal((await capture(screen)).get_pixel(32, 22), Color.RED, "the target on frame %d" % frame)


func test_no_trace_of_the_shade_is_left():
	add_backdrop(screen, Color.WHITE)
	tour.add_step(null, "Title", "Text")
	var clean = await capture(screen)
	tour.start()
	await settled_picture()
	tour.skip()
	var image = await settled_picture()
	check(image.get_data() == clean.get_data(), "the screen is left at %s" % image.get_pixel(2, 2))


func test_an_arrow_at_the_edge_points_to_a_target_off_screen_until_that_is_in_view():
	add_backdrop(screen, Color.BLACK)
	var target = add(Node2D.new(), {position = Vector2(900, -200)}, screen)
	tour.add_step(target, "Title", "Text")
	tour.start()
	var corner = Rect2i(300, 0, 100, 60)
	var arrow = bright_box((await settled_picture()).get_region(corner), 1)
	check_near(arrow.get_center() + Vector2(corner.position), Vector2(382, 31), 8.0, "the arrow")
	target.position = Vector2(40, 180)
	var later = (await settled_picture()).get_pixelv(Vector2i(arrow.get_center()) + corner.position)
	check(later.g < 0.1 or later.b > 0.5, "the arrow is still there")
