extends "stage.gd"
## `.cube` files and Hald images.


func _look(color):
	return Color(color.b, color.r * color.r, 1.0 - color.g)


func _point(index, side):
	return Color(index % side, index / side % side, index / (side * side)) / (side - 1.0)


func _cube(side):
	var rows = range(side ** 3).map(func(index): return "%f %f %f" % _channels(_look(_point(index, side))))
	return write_file("look.cube", "TITLE A look\r\nLUT_3D_SIZE %d\r\n%s" % [side, "\r\n".join(rows)])


func _channels(color):
	return [color.r, color.g, color.b]


func _check_grades(lut, what):
	film.stock = FilmStock.built_in("grade_only")
	film.stock.lut = lut
	for color in [Color8(204, 51, 102), Color8(3, 250, 128), Color.BLACK]:
		backdrop.color = color
		check_near((await picture()).get_pixel(96, 54), _look(color), 2.0 / 255.0, "%s through %s" % [color, what])


func test_the_stock_that_only_grades_changes_nothing_by_itself():
	add_scenery()
	film.stock = FilmStock.built_in("grade_only")
	check(same(await picture(), await clean_picture()), "it changes the picture")


func test_a_cube_file_loads_in_a_running_game_and_on_a_thread():
	await _check_grades(load(_cube(17)), "a cube")
	var path = _cube(16)
	ResourceLoader.load_threaded_request(path)
	while ResourceLoader.load_threaded_get_status(path) == ResourceLoader.THREAD_LOAD_IN_PROGRESS:
		await frames()
	await _check_grades(ResourceLoader.load_threaded_get(path), "a cube from a thread")


func test_a_broken_cube_gets_one_error_with_its_line_and_changes_no_stock():
	var broken = load(write_file("look.cube", "LUT_3D_SIZE 2\n0 0 0\n1 0"))
	check_logged("line 3")
	film.stock = only({lut = broken})
	check_equal([film.stock.lut, (await picture()).get_pixel(96, 54)], [broken, GREY], "a stock that had none")
	var good = load(_cube(2))
	film.stock.lut = good
	film.stock.lut = broken
	check_equal(film.stock.lut, good, "the LUT of a stock that had one")


func test_a_file_that_another_addon_imports_is_left_to_it():
	var path = _cube(2)
	check(ResourceLoader.exists(path), "it is not recognized")
	var texture = "user://%d.tres" % Time.get_ticks_usec()
	ResourceSaver.save(GradientTexture1D.new(), texture)
	scratch_files += [texture, path + ".import"]
	var remap = '[remap]\nimporter="theirs"\ntype="GradientTexture1D"\npath="%s"\n' % texture
	FileAccess.open(path + ".import", FileAccess.WRITE).store_string(remap)
	check(load(path) is GradientTexture1D, "ours took it")


func test_a_hald_image_is_read():
	var hald = Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	for index in 4096:
		hald.set_pixel(index % 64, index / 64, _look(_point(index, 16)) + Color(0.5, 0.5, 0.5) / 255.0)
	await _check_grades(ImageTexture.create_from_image(hald), "a Hald image")
