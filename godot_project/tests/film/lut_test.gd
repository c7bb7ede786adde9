extends "stage.gd"
## `.cube` files, and the images and volumes that LUTs come in.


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
	# The engine calls a load done before its worker has let go. Collected in between, it leaks.
	OS.delay_msec(50)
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


func _file_of(head, side, grade):
	var rows = range(side ** 3).map(func(index): return "%f %f %f" % _channels(grade.call(_point(index, side))))
	return load(write_file("look.cube", "%s\nLUT_3D_SIZE %d\n%s" % [head, side, "\n".join(rows)]))


func _strip(is_green_up = false):
	var strip = Image.create_empty(256, 16, false, Image.FORMAT_RGB8)
	for index in 4096:
		var green = index / 256
		var color = Color8(index % 16 * 17, green * 17, index % 256 / 16 * 17)
		strip.set_pixel(index % 256, 15 - green if is_green_up else green, color)
	return strip


func _check_gives(lut, cases, what):
	film.stock = only({lut = lut})
	for color in cases:
		backdrop.color = color
		var expected = Color(cases[color], 1.0)
		check_near((await picture()).get_pixel(96, 54), expected, 2.0 / 255.0, "%s through %s" % [color, what])


func test_a_look_that_clips_keeps_its_size_and_is_clipped_last():
	var vivid = func(color): return color * 3.0 - Color.WHITE
	var lut = _file_of("", 2, vivid)
	check_equal(lut.get_width(), 2, "the table's side")
	var cases = {Color8(84, 90, 171): Color8(0, 15, 255), Color8(10, 128, 165): Color8(0, 129, 240)}
	await _check_gives(lut, cases, "a look that clips")


func test_a_cube_is_interpolated_in_tetrahedra():
	var darkest = func(color): return Color.WHITE * color.r * color.g * color.b
	var cases = {GREY: GREY, Color8(200, 60, 130): Color8(60, 60, 60), Color8(90, 255, 90): Color8(90, 90, 90)}
	await _check_gives(_file_of("", 2, darkest), cases, "a table that is black but for one corner")


func test_a_gamma_curve_stays_small_and_is_exact_in_the_shadows():
	var rows = range(1021).map(func(index): return ("%f " % (index / 1020.0) ** (1 / 2.2)).repeat(3))
	var lut = load(write_file("look.cube", "LUT_1D_SIZE 1021\n" + "\n".join(rows)))
	check_between(lut.get_width(), 2, 33, "the table's side")
	var cases = {Color8(0, 1, 2): Color8(0, 21, 28), Color8(5, 128, 255): Color8(43, 186, 255)}
	await _check_gives(lut, cases, "a gamma curve")
	await _check_gives(lut.duplicate(), cases, "a copy of it")


func test_a_cube_in_video_range_keeps_black_and_white():
	var to_video = func(color): return (color * 876.0 + Color.WHITE * 64.0) / 1023.0
	var unchanged = {Color.BLACK: Color.BLACK, Color.WHITE: Color.WHITE}
	await _check_gives(_file_of("LUT_OUT_VIDEO_RANGE", 2, to_video), unchanged, "a table that gives video range")


func test_a_file_past_the_limits_is_refused_at_once():
	check(load(write_file("look.cube", "#" + "x".repeat(70_000))).get_width() <= 1, "a long line is taken")
	check_logged("line 1: it is longer than 64 KiB")
	if OS.get_name() != "Linux":
		return
	# Here such a file takes no room.
	var path = write_file("look.cube", "")
	FileAccess.open(path, FileAccess.WRITE).resize(1281 << 20)
	load(path)
	check_logged("larger than 1280 MiB")


func test_a_strip_whose_green_runs_upwards_is_read():
	var unchanged = {Color.BLACK: Color.BLACK, Color8(40, 200, 90): Color8(40, 200, 90)}
	await _check_gives(ImageTexture.create_from_image(_strip(true)), unchanged, "a neutral strip")


func test_a_volume_of_any_depth_of_colour_is_read():
	var formats = [Image.FORMAT_RGBA8, Image.FORMAT_RGBAH, Image.FORMAT_RGBAF]
	if ClassDB.class_has_integer_constant("Image", "FORMAT_RGBA16") and not OS.has_feature("web"):
		formats.append(ClassDB.class_get_integer_constant("Image", "FORMAT_RGBA16"))
	for format in formats:
		var slice = Image.create_empty(2, 2, false, format)
		slice.fill(Color.ORANGE)
		var volume = ImageTexture3D.new()
		volume.create(format, 2, 2, 2, false, [slice, slice])
		await _check_gives(volume, {GREY: Color.ORANGE}, "format %d" % format)


func test_a_compressed_image_says_how_to_import_it():
	var blocks = PackedByteArray()
	blocks.resize(256 * 16 / 2)
	var texture = ImageTexture.create_from_image(Image.create_from_data(256, 16, false, Image.FORMAT_DXT1, blocks))
	if not texture.get_image().is_compressed():
		return skip("this driver gives the image uncompressed")
	if texture.get_image().decompress() != OK:
		return skip("this engine was built without the module that decompresses it")
	film.stock = only({lut = texture})
	await frames(3)
	check_logged("Its colours are wrong. In the Import dock, set Compress > Mode to Lossless")


func test_colours_above_white_outlast_a_lut_and_the_curves():
	screen.use_hdr_2d = true
	backdrop.color = Color(1.8, 1.8, 1.8)
	var bright = (await clean_picture()).get_pixel(96, 54)
	if bright.r <= 1.0:
		return skip("this canvas ends at white")
	var neutral = [ImageTexture.create_from_image(_strip()), _file_of("DOMAIN_MIN 0 0 0", 2, func(color): return color)]
	for values in [{lut = neutral[0]}, {lut = neutral[1]}, {tone_contrast = 1.0}, {tone_push = 1.0}]:
		film.stock = only(values)
		check_near((await picture()).get_pixel(96, 54), bright, 0.03, "the colour with %s" % values)
