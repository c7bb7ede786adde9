extends "stage.gd"
## Scripts that call the film, or free it, from wherever the film lets them run. A panic fails the test.

const Scripted = preload("scripted.gd")

var _calls = 0


func _meddle():
	_calls += 1
	if is_instance_valid(film):
		film.seed += 1
		film.cue(FilmGrainRect.EVENT_SPLICE)
		film.get_setup_warnings()


func _free_film():
	_calls += 1
	if is_instance_valid(film):
		film.get_parent().free()


func _new_film():
	film = add(FilmGrainRect.new(), {hold_frames = true}, add(CanvasLayer.new(), {}, screen))


func test_a_texture_calls_back_as_it_is_read():
	for act in [_meddle, _free_film]:
		_new_film()
		_calls = 0
		film.stock.lut = Scripted.Cube.new(act)
		film.stock.damage_mask = AtlasTexture.new()
		film.stock.damage_mask.atlas = Scripted.Flat.new(act)
		await frames(2)
		check(_calls > 0, "no script ran")
		check_equal(is_instance_valid(film), act == _meddle, "whether the film is left")
	excuse_logged("the stock's")


func test_a_resource_calls_back_as_it_goes():
	for act in [_meddle, _free_film]:
		for kind in ["stock", "mask", "mask of a replaced stock", "shader", "shader of a removed film"]:
			_new_film()
			if kind == "stock":
				film.stock = Scripted.Stock.new(act)
			elif "mask" in kind:
				film.stock.damage_mask = Scripted.Flat.new(act)
			else:
				film.shader_override = Scripted.UserShader.new(act)
			await frames(2)
			_calls = 0
			if kind == "mask":
				film.stock.set("damage_mask", null)
			else:
				film.set("shader_override" if "shader" in kind else "stock", null)
			if "removed" in kind:
				screen.remove_child(film.get_parent())
			await frames(2)
			check_equal(_calls, 1, "the calls from the " + kind)
			if is_instance_valid(film):
				film.get_parent().free()
	excuse_logged("the stock's")


func test_resources_call_back_as_the_film_goes():
	film.stock = Scripted.Stock.new(_meddle)
	film.shader_override = Scripted.UserShader.new(_meddle)
	await frames(2)
	film.free()
	check_equal(_calls, 2, "the calls")


func test_a_changed_handler_edits_replaces_and_frees():
	var edit = func():
		film.stock.grain_size = 3.0
		film.stock = film.stock.blend(film.stock, 0.5)
	film.stock.changed.connect(edit, CONNECT_ONE_SHOT)
	film.set_indexed("stock:tone_sepia", 1.0)
	check_equal([film.stock.grain_size, film.stock.tone_sepia], [3.0, 1.0], "the new stock's values")
	_new_film()
	film.stock.changed.connect(_free_film)
	check_equal(film.stock.from_json("{}"), OK, "the result")
	check(not is_instance_valid(film), "the film is left")


func test_a_burns_handler_frees_the_film():
	_new_film()
	film.burned_through.connect(_free_film)
	film.cue_at(FilmGrainRect.EVENT_BURN, -1.9)
	Engine.time_scale = 100.0
	while is_instance_valid(film):
		await frames()
	check_equal(_calls, 1, "the calls")
	# The engine says this of any object.
	excuse_logged("while a signal is being emitted")
