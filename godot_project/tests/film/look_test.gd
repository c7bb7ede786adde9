extends "stage.gd"
## What happens to the whole picture, and the built-in stocks.

## One frame of each of these stocks, side by side. After a deliberate change of look, run with --update=film.
const REFERENCE = "res://tests/film/reference.png"
const REFERENCE_STOCKS = ["8mm", "super_8", "worn_print"]


func _middle(values, color = GREY):
	backdrop.color = color
	film.stock = only(values)
	return (await picture()).get_pixel(96, 54)


## As a player sees it, also from a viewport in linear light.
func _seen():
	var image = await picture()
	if screen.use_hdr_2d and renderer() != "gl_compatibility":
		for x in image.get_width():
			for y in image.get_height():
				image.set_pixel(x, y, image.get_pixel(x, y).linear_to_srgb() + Color(0.002, 0.002, 0.002))
	image.convert(Image.FORMAT_RGB8)
	return image


func test_weave_moves_the_picture_and_shows_no_edge():
	screen.size = Vector2i(240, 240)
	screen.size_2d_override = Vector2i(480, 480)
	screen.size_2d_override_stretch = true
	backdrop.color = Color.RED
	add_patch(Rect2(40, 40, 400, 400), Color.BLUE)
	add_patch(Rect2(232, 232, 16, 16), Color.CYAN)
	film.set_offsets_preset(Control.PRESET_FULL_RECT, Control.PRESET_MODE_MINSIZE, 40)
	film.stock = only({weave_strength = 1.0})
	var places = []
	for frame in range(0, 100, 10):
		var image = await picture_of_frame(frame)
		check_near(mean(levels(image.get_region(Rect2i(20, 20, 200, 200)))), 0.0, 0.01, "the red from outside")
		places.append(bounds(marked(image.get_region(Rect2i(110, 110, 20, 20)), 0, 128, 1)).get_center())
	check_between(bounds(places).size.length(), 1.5, 6.0, "how far the picture moved")


func test_drift_is_slow():
	screen.size = Vector2i(64, 64)
	film.stock = only({drift_strength = 0.5})
	var series = []
	for step in 20:
		series.append((await picture_of_frame(step * 9)).get_pixel(32, 32).r8)
	check(series.max() - series.min() > 15 and series.max() <= 128, "the levels are %s" % [series])
	for step in 19:
		check_near(series[step + 1], series[step], 20, "the level half a second later")


func test_vignette_darkens_corners_and_the_gate_is_round():
	film.stock = only({vignette_strength = 0.6})
	var image = await picture()
	check_equal(image.get_pixel(96, 54), GREY, "the middle")
	check(image.get_pixel(0, 0).r8 < 64 and image.get_pixel(0, 54).r8 in range(90, 120), "the corner or the side")
	film.stock = only({gate_strength = 1.0, gate_radius = 300.0})
	image = await picture()
	for point in [Vector2i(96, 0), Vector2i(191, 54), Vector2i(8, 8), Vector2i(183, 99)]:
		check_equal(image.get_pixelv(point), Color.BLACK, "the gate at %s" % point)
	for point in [Vector2i(96, 5), Vector2i(186, 54), Vector2i(14, 14), Vector2i(177, 93)]:
		check_equal(image.get_pixelv(point), GREY, "the picture at %s" % point)


func test_halation_is_a_red_glow_around_highlights():
	screen.size = Vector2i(192, 540)
	backdrop.color = Color8(20, 20, 20)
	add_patch(Rect2(0, 0, 64, 540), Color.WHITE)
	film.stock = only({halation_strength = 1.0})
	var image = await picture()
	var glow = image.get_pixel(66, 270)
	check(glow.r8 > 70 and glow.r > glow.g * 1.5 and glow.g > glow.b, "beside the highlight is %s" % glow)
	check_equal(image.get_pixel(150, 270), backdrop.color, "far from it")
	check_equal(image.get_pixel(60, 270), Color.WHITE, "the highlight")


func test_softness_spreads_an_edge_by_two_pixels_at_most():
	screen.size = Vector2i(64, 1080)
	add_patch(Rect2(32, 0, 32, 1080), Color.BLACK)
	film.stock = only({softness_strength = 1.0})
	var row = levels((await picture()).get_region(Rect2i(29, 540, 6, 1)))
	check(row[0] == 128 and row[2] < 100 and row[3] > 28 and row[5] == 0, "the edge is %s" % row)


func test_toning():
	check_near(await _middle({tone_monochrome = 1.0}, Color.GREEN), Color(0.715, 0.715, 0.715), 0.01, "monochrome")
	var sepia = await _middle({tone_sepia = 1.0}, Color(0.2, 0.5, 0.9))
	check(sepia.h > 0.06 and sepia.h < 0.12 and sepia.s > 0.25, "sepia is %s" % sepia)
	check((await _middle({tone_fade = 1.0}, Color.BLACK)).r > 0.1, "fading does not lift black")
	check((await _middle({tone_fade = 1.0}, Color.WHITE)).r < 0.96, "fading does not dull white")
	check((await _middle({tone_contrast = 1.0}, Color(0.25, 0.25, 0.25))).r < 0.21, "contrast does not deepen shadows")
	for blend in BLENDS:
		film.blend = blend
		check_near((await _middle({tone_warmth = 1.0})).h, 0.11, 0.03, "warmth's hue")
		check_near((await _middle({tone_tint = -1.0})).h, 0.39, 0.06, "a negative tint's hue")


func test_a_leak_comes_from_a_side_now_and_then():
	backdrop.color = Color.BLACK
	film.stock = only({leak_strength = 1.0, leak_chance = 1.0})
	var brightest = Color.BLACK
	for frame in range(18, 108, 18):
		var image = await picture_of_frame(frame)
		for side in [image.get_pixel(0, 54), image.get_pixel(191, 54)]:
			brightest = side if side.r > brightest.r else brightest
		check(image.get_pixel(96, 54).r < 0.1, "the leak reaches the middle")
	check(brightest.r > 0.4 and brightest.r > brightest.g and brightest.g > brightest.b, "the leak is %s" % brightest)
	check_equal(marked(await picture_of_frame(0), 0).size(), 0, "the light between leaks")


func test_built_in_stocks_differ_clearly():
	add_scenery()
	var pictures = {}
	# That one has no look of its own.
	for title in Array(FilmStock.get_built_in_names()).filter(func(title): return title != "grade_only"):
		film.stock = FilmStock.built_in(title)
		var image = await picture()
		# Without the grain, which would differ anyway.
		image.shrink_x2()
		image.shrink_x2()
		for other in pictures:
			check_between(difference(image, pictures[other]), 7.0, 255.0, "%s's distance to %s" % [title, other])
		pictures[title] = image
	check(pictures.size() >= 6, "there are too few")


func test_the_cartoon_keeps_bright_art_bright_and_its_ink_black():
	film.stock = FilmStock.built_in("cartoon")
	film.stock.grain_strength = 0.0
	var printed = {}
	for color in [Color.BLACK, Color.WHITE, Color.RED, Color.SKY_BLUE]:
		backdrop.color = color
		printed[color] = (await picture()).get_pixel(96, 54)
	check(printed[Color.BLACK].v < 0.03 and printed[Color.WHITE].v > 0.93, "ink and paper are %s" % printed)
	check(printed[Color.RED].v > 0.85 and printed[Color.RED].s > 0.8, "red is %s" % printed[Color.RED])
	check(printed[Color.SKY_BLUE].get_luminance() > 0.78, "the sky is %s" % printed[Color.SKY_BLUE])


func test_every_renderer_draws_the_reference_with_hdr_2d_on_and_off():
	add_scenery()
	film.film_time = 9.3
	for hdr in [false, true]:
		screen.use_hdr_2d = hdr
		var sheet = Image.create_empty(192 * REFERENCE_STOCKS.size(), 108 * 2, false, Image.FORMAT_RGB8)
		var tiles = {}
		for blend in BLENDS:
			for index in REFERENCE_STOCKS.size():
				film.blend = blend
				film.stock = FilmStock.built_in(REFERENCE_STOCKS[index])
				var tile = Rect2i(Vector2i(index, blend) * screen.size, screen.size)
				tiles["%s in blend %d" % [REFERENCE_STOCKS[index], blend]] = tile
				sheet.blit_rect(await _seen(), Rect2i(Vector2i.ZERO, screen.size), tile.position)
		if options.get("update") == "film" and not hdr:
			# The tests run in a copy of the sample.
			sheet.save_png(options.docs.path_join("godot_project").path_join(REFERENCE.trim_prefix("res://")))
		var reference = load(REFERENCE).get_image()
		for title in tiles:
			var gap = difference(sheet.get_region(tiles[title]), reference.get_region(tiles[title]))
			check_between(gap, 0.0, 2.0, "with hdr_2d %s, the error of %s" % [hdr, title])


func test_orthochromatic_film_darkens_red_and_whitens_the_sky():
	var ortho = {tone_monochrome = 1.0, tone_orthochromatic = 1.0}
	check_near(await _middle(ortho, Color(0.8, 0.15, 0.15)), Color(0.09, 0.09, 0.09), 0.06, "red")
	check_between((await _middle(ortho, Color(0.45, 0.7, 1.0))).g, 0.9, 1.0, "the sky")
	check_near(await _middle(ortho), GREY, 0.01, "grey")


func test_two_colour_film_has_only_orange_reds_and_blue_greens():
	for hue in 6:
		var printed = await _middle({tone_two_color = 1.0}, Color.from_hsv(hue / 6.0, 0.7, 0.8))
		check(printed.h < 0.07 or absf(printed.h - 0.54) < 0.04, "hue %d of 6 is printed as %s" % [hue, printed.h])


func test_curves_and_dyes():
	var dark = Color(0.25, 0.25, 0.25)
	check((await _middle({tone_push = 1.0}, dark)).r < 0.15, "pushing does not deepen shadows")
	check_near((await _middle({tone_brightness = -1.0})).r, 0.32, 0.01, "a darker print's grey")
	var deep = await _middle({tone_saturation = 1.0}, Color(0.6, 0.4, 0.4))
	check(deep.s > 0.42 and deep.get_luminance() < 0.43, "dense dyes give %s" % deep)
	check_near((await _middle({tone_saturation = -1.0}, Color.RED)).s, 0.0, 0.01, "the palest saturation")
	var shadow = await _middle({tone_crossover = 1.0}, dark)
	var highlight = await _middle({tone_crossover = 1.0}, Color(0.75, 0.75, 0.75))
	check(shadow.b > shadow.r + 0.03 and highlight.r > highlight.b + 0.03, "crossover gives %s" % [[shadow, highlight]])


func test_fringing_parts_red_from_blue_away_from_the_centre():
	screen.size = Vector2i(48, 540)
	backdrop.color = Color.BLACK
	for y in [16, 268]:
		add_patch(Rect2(0, y, 48, 4), Color.WHITE)
	film.stock = only({fringe_strength = 1.0})
	var image = await picture()
	for case in [[0, 2.9], [250, 0.0]]:
		var column = image.get_region(Rect2i(24, case[0], 1, 40))
		var middles = [0, 2].map(func(channel): return bounds(marked(column, 0, 127, channel)).get_center().y)
		check_near(middles[1] - middles[0], case[1], 0.6, "the gap from red to blue below row %d" % case[0])


func test_softness_reaches_every_channel_of_a_fringed_picture():
	screen.size = Vector2i(64, 1080)
	add_patch(Rect2(32, 0, 32, 1080), Color.BLACK)
	film.stock = only({softness_strength = 1.0, fringe_strength = 0.5})
	var image = await picture()
	for x in range(29, 35):
		check_near(image.get_pixel(x, 540).r, image.get_pixel(x, 540).b, 0.01, "red in column %d" % x)
		check_near(image.get_pixel(x, 540).g, image.get_pixel(x, 540).b, 0.01, "green in column %d" % x)
	check_between(image.get_pixel(32, 540).r8, 28, 100, "red beside the edge")


## It turns (r, g, b) into (g, b, 1 - r).
func _lut_slices():
	var slices: Array[Image] = []
	for blue in 4:
		slices.append(Image.create_empty(4, 4, false, Image.FORMAT_RGB8))
		for index in 16:
			slices[blue].set_pixel(index % 4, index >> 2, Color8(85 * (index >> 2), 85 * blue, 255 - 85 * (index % 4)))
	return slices


func test_a_lut_is_a_cube_a_strip_a_column_or_a_grid():
	var slices = _lut_slices()
	var luts = [ImageTexture3D.new()]
	luts[0].create(Image.FORMAT_RGB8, 4, 4, 4, false, slices)
	for across in [4, 1, 2]:
		var sheet = Image.create_empty(4 * across, 16 / across, false, Image.FORMAT_RGB8)
		for blue in 4:
			sheet.blit_rect(slices[blue], Rect2i(0, 0, 4, 4), Vector2i(blue % across, blue / across) * 4)
		luts.append(ImageTexture.create_from_image(sheet))
	var color = Color(0.1, 0.5, 0.8)
	for lut in luts:
		check_near(await _middle({lut = lut}, color), Color(0.5, 0.8, 0.9), 0.012, "the colour through %s" % lut)
	check_near(await _middle({lut = luts[1], lut_strength = 0.5}, color), Color(0.3, 0.65, 0.85), 0.012, "half of it")
	screen.use_hdr_2d = true
	film.stock.lut_strength = 1.0
	check_near((await _seen()).get_pixel(96, 54), Color(0.5, 0.8, 0.9), 0.012, "the colour with hdr_2d")
	luts[1].update(Image.create_empty(16, 4, false, Image.FORMAT_RGB8))
	check_near((await picture()).get_pixel(96, 54), Color.BLACK, 0.01, "the colour after the LUT changed")


func test_a_lut_of_no_known_shape_warns_once_and_changes_nothing():
	for lut in [GradientTexture1D.new(), ImageTexture3D.new(), Cubemap.new()]:
		check_equal(await _middle({lut = lut}), GREY, "the colour")
	check_logged("lut is ignored")


func test_a_fading_gate_is_one_black_frame_that_closes_in():
	film.stock = only({gate_strength = 1.0, gate_aspect = 1.333})
	var widths = []
	for intensity in [0.3, 0.6, 1.0]:
		film.intensity = intensity
		var image = await picture()
		var row = range(192).map(func(x): return image.get_pixel(x, 54).r8)
		widths.append(row.count(128))
		check(row.size() - row.count(0) - widths[-1] <= 4, "at %s the frame is see-through: %s" % [intensity, row])
	check(widths[0] > widths[1] and widths[1] > widths[2], "the picture's widths are %s" % [widths])


func test_no_line_shows_between_the_bars_and_a_gate_whose_edge_halves_a_pixel():
	film.stock = only({gate_strength = 1.0, gate_aspect = 1.333})
	film.pixel_art = true
	film.pixel_art_size = 2.5
	for step in range(5, 11):
		film.intensity = step / 10.0
		var image = await picture()
		var lit = range(192).filter(func(x): return image.get_pixel(x, 54).r8 > 0)
		check_equal(lit.size(), lit[-1] - lit[0] + 1, "the lit pixels of a row at %s" % film.intensity)
