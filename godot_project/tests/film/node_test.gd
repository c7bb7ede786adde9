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
		[parent, "size", Vector2.ZERO, "a size"],
		[film, "mouse_filter", Control.MOUSE_FILTER_STOP, "Ignore"],
		[film, "material", CanvasItemMaterial.new(), "Shader Override"],
	]:
		var right = case[0].get(case[1])
		case[0].set(case[1], case[2])
		check(case[3] in "".join(film.get_setup_warnings()), "no warning about " + case[1])
		case[0].set(case[1], right)
		check_equal(film.get_setup_warnings().size(), 0, "the number of warnings after the fix")


func test_clearing_the_stock_of_an_instance_is_saved():
	var folder = DirAccess.create_temp("film")
	var scene = PackedScene.new()
	scene.pack(add(FilmGrainRect.new(), {name = "Film", stock = FilmStock.built_in("sepia")}))
	ResourceSaver.save(scene, folder.get_current_dir().path_join("film.tscn"))
	var level = add(Node.new())
	var film = add(load(folder.get_current_dir().path_join("film.tscn")).instantiate(), {}, level)
	film.owner = level
	film.stock = null
	scene.pack(level)
	check_equal(add(scene.instantiate()).get_node("Film").stock.tone_sepia, 0.0, "the sepia after loading")


func test_a_scene_stores_listed_events_and_no_cues():
	var film = add(FilmGrainRect.new(), {splice_times = PackedFloat64Array([2.0])})
	film.cue(FilmGrainRect.EVENT_BURN)
	check_equal(_saved(film).filter(func(property): return "times" in property), [&"splice_times"], "what is saved")
	film.cue(9)
	film.cue_at(FilmGrainRect.EVENT_SLIP, NAN)
	check_logged("Pass an EVENT_ constant")


func test_a_burn_reports_once_however_it_is_reached():
	var film = add(FilmGrainRect.new(), {burn_duration = 1.0, visible = false})
	var times = []
	film.burned_through.connect(func(): times.append(film.film_time))
	film.cue(FilmGrainRect.EVENT_BURN)
	film.cue_at(FilmGrainRect.EVENT_BURN, 0.5)
	Engine.time_scale = 5000.0
	while film.film_time < 9.0:
		await frames()
	check_equal(times, [1.0], "the times of the signal, with very long frames")
	film.playing = false
	for time in [0.9, 1.1, 1.2, 0.0, 30.0]:
		film.film_time = time
		await frames(2)
	check_equal(times, [1.0, 1.1], "the times of the signal, after seeking into the burn and over it")
