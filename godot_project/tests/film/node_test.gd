extends "res://tests/support/test_case.gd"
## What FilmGrainRect does without drawing.


func runs_in():
	return ["headless"]


## The names of the properties that a scene of this node would store.
func _saved(film):
	var scene = PackedScene.new()
	scene.pack(film)
	var state = scene.get_state()
	check_equal(state.get_node_count(), 1, "the number of saved nodes")
	return range(state.get_node_property_count(0)).map(func(index): return state.get_node_property_name(0, index))


func test_needs_no_set_up():
	var parent = add(Control.new(), {size = Vector2(300, 200)})
	var film = add(FilmGrainRect.new(), {}, parent)
	check_equal(film.size, parent.size, "the size")
	check_equal(film.mouse_filter, Control.MOUSE_FILTER_IGNORE, "the mouse filter")
	check(film.limit_flashes and film.playing and film.intensity == 1.0, "a default is wrong")
	check_equal(film.get_setup_warnings().size(), 0, "the number of warnings")
	film.stock = null
	check_equal(film.stock.to_json(), FilmStock.built_in("8mm").to_json(), "the stock after null")


func test_time_follows_the_game():
	var film = add(FilmGrainRect.new())
	await frames()
	for case in [[true, false, 1.0], [true, false, 3.0], [false, false, 1.0], [true, true, 1.0]]:
		film.playing = case[0]
		get_tree().paused = case[1]
		Engine.time_scale = case[2]
		await frames(2)
		var start = film.film_time
		var passed = 0.0
		for frame in 3:
			await frames()
			passed += get_process_delta_time()
		check_near(film.film_time - start, passed if case[0] and not case[1] else 0.0, 1e-6, "the time in %s" % [case])


func test_time_keeps_its_precision_and_refuses_nan():
	var film = add(FilmGrainRect.new(), {film_time = 360000.001})
	film.film_time = NAN
	film.film_time = INF
	check_equal(film.film_time, 360000.001, "film_time")
	check_logged("is refused")


func test_a_scene_stores_nothing_internal():
	var film = add(FilmGrainRect.new())
	await frames(3)
	var own = ClassDB.class_get_property_list("FilmGrainRect", true).map(func(property): return property.name)
	check_equal(_saved(film).filter(func(property): return property in own + ["material", "stock"]), [], "what is saved")
	check_equal(film.get_child_count(true), 0, "the number of children")


func test_a_scene_stores_what_the_user_set():
	var film = add(FilmGrainRect.new(), {playing = false, film_time = 2.5, seed = 7})
	film.stock.grain_size = 3.0
	await frames(2)
	var scene = PackedScene.new()
	scene.pack(film)
	for copy in [add(scene.instantiate()), add(film.duplicate())]:
		check_equal([copy.film_time, copy.seed, copy.stock.grain_size], [2.5, 7, 3.0], "the copy's values")


func test_nodes_do_not_share_the_default_stock():
	var film = add(FilmGrainRect.new())
	check(film.stock != add(FilmGrainRect.new()).stock and film.stock != add(film.duplicate()).stock, "they share it")


func test_warnings_name_the_fix_and_clear():
	var screen = add_screen(Vector2i(64, 64))
	var parent = add(Control.new(), {size = Vector2(64, 64)}, screen)
	var film = add(FilmGrainRect.new(), {}, parent)
	for case in [
		[screen, "transparent_bg", true, "Multiply"],
		[parent, "size", Vector2.ZERO, "a size"],
		[film, "mouse_filter", Control.MOUSE_FILTER_STOP, "Ignore"],
		[film, "material", CanvasItemMaterial.new(), "Shader Override"],
	]:
		var right = case[0].get(case[1])
		case[0].set(case[1], case[2])
		check(case[3] in "".join(film.get_setup_warnings()), "no warning about " + case[1])
		case[0].set(case[1], right)
		check_equal(film.get_setup_warnings().size(), 0, "the number of warnings after the fix")
