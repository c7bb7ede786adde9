extends "res://tests/support/test_case.gd"
## What has to work in an engine that was built without 3D. So this file names no 3D class.

var _screen


func before():
	draw_window(false)
	_screen = add(SubViewport.new(), {size = Vector2i(96, 64), render_target_update_mode = SubViewport.UPDATE_ALWAYS})
	add(ColorRect.new(), {size = Vector2(96, 64), color = Color(0.5, 0.5, 0.5)}, _screen)


func after():
	get_tree().physics_interpolation = false
	Engine.physics_ticks_per_second = 60


func test_the_spot_light_exists_only_with_3d():
	check_equal(ClassDB.class_exists("ProjectorSpotLight"), ClassDB.class_exists("SpotLight3D"), "whether it exists")


func test_film_gives_grain():
	add(FilmGrainRect.new(), {hold_frames = true}, _screen)
	var image = await capture(_screen, 3)
	var levels = {}
	for x in range(30, 66):
		levels[image.get_pixel(x, 32).g8] = true
	check(levels.size() > 2, "there are %d greys" % levels.size())


func test_the_2d_light_shows_its_source():
	var card = add(SubViewport.new(), {size = Vector2i(32, 32)})
	var paint = add(ColorRect.new(), {size = Vector2(32, 32)}, card)
	add(ProjectorLight2D.new(), {source_viewport = card, position = Vector2(48, 32)}, _screen)
	for color in [Color.RED, Color.GREEN]:
		paint.color = color
		var lit = (await capture(_screen, 3)).get_pixel(48, 32)
		check((lit.r - lit.g) * (color.r - color.g) > 0.3, "a source of %s gives %s" % [color, lit])


func test_a_wipe_follows_an_interpolated_target():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 10
	var corners = [Vector2(-2, -2), Vector2(2, -2), Vector2(2, 2), Vector2(-2, 2)]
	var dot = add(Polygon2D.new(), {polygon = corners, color = Color.RED, position = Vector2(20, 32)}, _screen)
	var properties = {effect = ScreenFocusController.EFFECT_WIPE, target = dot, use_drawn_bounds = true}
	var focus = add(ScreenFocusController.new(), properties, _screen)
	focus.fade_to_radius(80.0, 0.0)
	var step = func(): dot.position.x = 96 - dot.position.x
	get_tree().physics_frame.connect(step)
	await frames(3)
	await get_tree().physics_frame
	var last_tick = Engine.get_physics_frames() + 3
	while Engine.get_physics_frames() < last_tick and failures.is_empty():
		var image = await capture(_screen)
		var row = range(96).map(func(x): return image.get_pixel(x, 32))
		check(Color.RED in row and row.count(Color.BLACK) > 80, "the hole is small, and on the target")
	get_tree().physics_frame.disconnect(step)
