extends "stage.gd"


## The middle of a picture as high as `height`, without paying for all of it.
func _show_part_of(height):
	film.set_anchors_preset(Control.PRESET_TOP_LEFT)
	film.size = Vector2(height * 16 / 9, height)
	film.position = (Vector2(screen.size) - film.size) / 2.0


func test_keeps_the_mean_from_black_to_white():
	film.stock = only({grain_strength = 0.05, grain_color = 0.5})
	for level in [0, 8, 26, 128, 230, 255]:
		backdrop.color = Color8(level, level, level)
		var image = await picture()
		for channel in 3:
			check_near(mean(levels(image, channel)), level, 0.4, "the mean over %d" % level)


func test_default_shows_on_dark_grey_and_stays_subtle():
	film.limit_flashes = true
	_show_part_of(1080)
	check_between(deviation(levels(await picture())), 3.5, 6.0, "the deviation on mid-grey")
	backdrop.color = Color(0.1, 0.1, 0.1)
	check_between(deviation(levels(await picture())), 2.0, 4.0, "the deviation on 10% grey")


func test_strength_is_the_deviation():
	for strength in [0.02, 0.08]:
		film.stock = only({grain_strength = strength})
		check_near(deviation(levels(await picture())) / 255.0, strength, strength * 0.06, "the deviation")


func test_shadows_midtones_and_highlights_respond_apart():
	var tones = {grain_shadows = 26, grain_midtones = 128, grain_highlights = 230}
	for tone in tones:
		film.stock = only({grain_strength = 0.03, grain_shadows = 0, grain_midtones = 0, grain_highlights = 0})
		film.stock.set(tone, 1.0)
		for level in tones.values():
			backdrop.color = Color8(level, level, level)
			var expected = 7.65 if level == tones[tone] else 0.0
			check_near(deviation(levels(await picture())), expected, 0.7, "%s over %d" % [tone, level])


func test_colour_parts_the_channels():
	for color in [0.0, 0.5, 1.0]:
		film.stock = only({grain_strength = 0.05, grain_color = color})
		var image = await picture()
		for channel in [1, 2]:
			check_near(correlation(levels(image), levels(image, channel)), 1.0 - color, 0.05, "the likeness to red")


func test_size_follows_the_pictures_height():
	film.stock = only({grain_strength = 0.05, grain_size = 3.0})
	var likenesses = []
	var deviations = []
	for height in [720, 2160]:
		_show_part_of(height)
		var values = levels(await picture())
		likenesses.append(correlation(values, values, height / 720))
		deviations.append(deviation(values))
	# Half a grain. Noise that is interpolated over triangles is 0.664 alike there.
	check_near(likenesses[0], 0.664, 0.03, "the likeness 1/720 of the height apart")
	check_near(likenesses[1], likenesses[0], 0.06, "that likeness at 4K")
	check_near(deviations[1], deviations[0], 0.8, "the deviation at 4K")
	film.stock.grain_size = 1.0
	var fine = levels(await picture())
	check_near(correlation(fine, fine, 3), 0.0, 0.06, "that likeness with finer grain")


func test_has_no_pattern_in_space_or_time():
	film.stock = only({grain_strength = 0.05})
	_show_part_of(1080)
	var image = await picture()
	var values = levels(image)
	var patch = image.get_region(Rect2i(0, 42, 24, 24))
	var nearest = INF
	for x in range(3, 168):
		for y in 84:
			nearest = minf(nearest, difference(patch, image.get_region(Rect2i(x, y, 24, 24))))
	check_between(nearest / (sqrt(2.0) * deviation(values)), 0.78, 1.0, "a patch's distance to its closest match")
	for shift in [Vector2(256, 0), Vector2(0, 256), Vector2(512, 0), Vector2(512, 256)]:
		film.position += shift
		check_near(correlation(values, levels(await picture())), 0.0, 0.04, "the likeness %s apart" % shift)
		film.position -= shift
	for frame in [1, 2, 18, 3600 * 18]:
		check_near(correlation(values, levels(await picture_of_frame(frame))), 0.0, 0.04, "frame %d's likeness" % frame)


func test_rate_and_chance_hold_it():
	film.stock = only({grain_strength = 0.05, grain_rate = 6.0})
	var first = await picture_of_frame(0)
	check(same(first, await picture_of_frame(2)), "the grain changed before its time")
	check(not same(first, await picture_of_frame(3)), "the grain did not change on its time")
	film.stock.grain_chance = 0.0
	check(same(await picture_of_frame(3), await picture_of_frame(900)), "the grain changed with no chance to")


## The mean power of a square picture's green at these frequencies in cycles a pixel, in several directions.
func _power(image, frequencies):
	var values = levels(image, 1)
	var level = mean(values)
	var side = image.get_width()
	# Summing along parallel lines leaves the slice of the spectrum that lies across them.
	var projections = [[], [], [], []]
	for projection in projections:
		projection.resize(2 * side)
		projection.fill(0.0)
	for index in values.size():
		var x = index % side
		var y = index / side
		var value = values[index] - level
		projections[0][x] += value
		projections[1][y] += value
		projections[2][x + y] += value
		projections[3][x - y + side] += value
	return frequencies.map(func(band): return mean(band.map(_slice_power.bind(projections))))


func _slice_power(frequency, projections):
	var power = 0.0
	for direction in 4:
		var sum = Vector2.ZERO
		var step = TAU * frequency / (1.0 if direction < 2 else sqrt(2.0))
		for place in projections[direction].size():
			sum += Vector2.from_angle(step * place) * projections[direction][place]
		power += sum.length_squared()
	return power


## The power from 0.1 to 0.2 cycles a pixel of a picture 1080 high, over that under 0.03.
func _fineness(title, height):
	var stock = FilmStock.built_in(title)
	film.stock = only({grain_strength = 0.04, grain_size = stock.grain_size, grain_clumping = stock.grain_clumping})
	_show_part_of(height)
	var bands = [[0.008, 0.015, 0.022, 0.029], [0.115, 0.14, 0.165, 0.19]]
	bands = bands.map(func(band): return band.map(func(frequency): return frequency * 1080.0 / height))
	var total = Vector2.ZERO
	for frame in 12:
		var powers = _power(await picture_of_frame(frame), bands)
		total += Vector2(powers[0], powers[1])
	return total.y / total.x


func test_the_spectrum_follows_the_gauge_at_any_resolution():
	screen.size = Vector2i(160, 160)
	for case in [["three_strip", 0.57], ["orthochromatic", 0.33], ["newsreel", 0.18], ["home_movie", 0.03]]:
		check_between(await _fineness(case[0], 1080) / case[1], 0.72, 1.4, "%s's fineness over %s" % case)
	for height in [720, 2160]:
		check_between(await _fineness("newsreel", height) / 0.18, 0.7, 1.45, "the same of newsreel at %dp" % height)


func test_clumps_keep_the_mean_and_strength_and_favour_no_direction_or_distance():
	screen.size = Vector2i(256, 256)
	film.stock = only({grain_strength = 0.05, grain_size = 1.5, grain_clumping = 1.0})
	for height in [720, 2160]:
		_show_part_of(height)
		var values = levels(await picture())
		check_near(mean(values), 128.0, 2.0, "the mean")
		check_near(deviation(values), 12.75, 1.0, "the deviation")
		check_near(correlation(values, values, 3), correlation(values, values, 3 * 256), 0.04, "across, against down")
	# A lattice would show as grain that is stronger at the same places on every frame.
	var squares = []
	for frame in 2:
		squares.append(Array(levels(await picture_of_frame(frame))).map(func(value): return absf(value - 128.0)))
	check_near(correlation(squares[0], squares[1]), 0.0, 0.04, "the likeness of two frames' strength")
