extends "stage.gd"
## Counts flashes on rendered frames, as WCAG 2.3.1 defines them.

## 21,824 pixels of 1024x768.
const THRESHOLD = 0.0277


func before():
	super()
	screen.size = Vector2i(256, 192)


func after():
	FilmGrainRect.set_reduced_motion(false)


## Every part that changes brightness, at its maximum.
func _harshest():
	var stock = FilmStock.new()
	for property in stock.get_property_list():
		var changes_brightness = not property.name.get_slice("_", 0) in ["tone", "vignette", "gate", "halation"]
		if property.hint == PROPERTY_HINT_RANGE and changes_brightness:
			stock.set(property.name, float(property.hint_string.get_slice(",", 1)))
	stock.frame_rate = 24.0
	# More would dim the picture, and the flicker with it.
	stock.drift_strength = 0.1
	stock.scratch_light_share = 0.5
	return stock


## The share of the screen that flashes more than three times in one second. Each `1 << halvings`
## pixels square is averaged first.
func _flashing_share(halvings, start = 2.0):
	var luminance_of = range(256).map(func(level): return Color8(level, 0, 0).srgb_to_linear().r)
	var series = []
	for frame in int(film.stock.frame_rate) + 1:
		var image = await picture_of_frame(roundi(start * film.stock.frame_rate) + frame)
		for halving in halvings:
			image.shrink_x2()
		image.convert(Image.FORMAT_RGB8)
		series.append(image.get_data())
	var flashing = 0
	for at in range(0, series[0].size(), 3):
		var luminances = []
		for bytes in series:
			var luminance = luminance_of[bytes[at]] * 0.2126 + luminance_of[bytes[at + 1]] * 0.7152
			luminances.append(luminance + luminance_of[bytes[at + 2]] * 0.0722)
		flashing += int(_changes(luminances) > 6)
	return flashing * 3.0 / series[0].size()


## Opposing changes of 0.1 whose darker end is under 0.8. Two make a flash.
func _changes(luminances):
	var low = luminances[0]
	var high = low
	var direction = 0
	var count = 0
	for value in luminances:
		var rose = direction != 1 and value - low >= 0.1 and low < 0.8
		if rose or (direction != -1 and high - value >= 0.1 and value < 0.8):
			count += 1
			direction = 1 if rose else -1
			low = value
			high = value
		low = minf(low, value)
		high = maxf(high, value)
	return count


func test_the_harshest_stock_passes_only_with_the_limit():
	film.stock = _harshest()
	for background in [Color.WHITE, Color(0.75, 0.75, 0.75)]:
		backdrop.color = background
		for limited in [true, false]:
			film.limit_flashes = limited
			# One degree of view, under which grain is fine noise.
			var share = await _flashing_share(3)
			check_equal(share <= THRESHOLD, limited, "whether %s flashing of %s passes" % [share, background])


func test_marks_from_an_all_black_mask_pass_pixel_by_pixel():
	screen.size = Vector2i(96, 72)
	backdrop.color = Color.WHITE
	film.stock = _harshest()
	film.stock.frame_rate = 48.0
	film.stock.damage_mask = ImageTexture.create_from_image(Image.create_empty(4, 4, false, Image.FORMAT_RGB8))
	film.stock.grain_strength = 0.0
	film.stock.flicker_strength = 0.0
	film.stock.drift_strength = 0.0
	for limited in [true, false]:
		film.limit_flashes = limited
		var share = await _flashing_share(0)
		check_equal(share <= THRESHOLD, limited, "whether %s flashing passes" % share)


func test_every_built_in_stock_passes_with_an_event_in_it():
	screen.size = Vector2i(128, 96)
	backdrop.color = Color(0.85, 0.85, 0.85)
	film.limit_flashes = true
	var titles = FilmStock.get_built_in_names()
	for index in titles.size():
		film.stock = FilmStock.built_in(titles[index])
		film.clear_cues()
		film.cue_at(index % 4, 2.0)
		check_between(await _flashing_share(2), 0.0, THRESHOLD, "the share of %s that flashes" % titles[index])


func test_a_hail_of_events_passes_only_with_the_limit():
	screen.size = Vector2i(128, 96)
	backdrop.color = Color.WHITE
	film.stock.frame_rate = 24.0
	film.burn_duration = 0.5
	film.splice_times = PackedFloat64Array(range(40).map(func(index): return index / 8.0))
	film.cue_mark_times = PackedFloat64Array([2.4])
	for limited in [true, false]:
		film.limit_flashes = limited
		var share = await _flashing_share(1)
		check_equal(share <= THRESHOLD, limited, "whether %s flashing passes" % share)
	film.limit_flashes = true
	backdrop.color = GREY
	film.burn_times = film.splice_times
	for start in [0.9, 1.4]:
		check_between(await _flashing_share(1, start), 0.0, THRESHOLD, "the share that flashes in burn after burn")


func test_reduced_motion_stills_flicker_drift_and_weave_and_keeps_the_rest():
	add_scenery()
	var clean = await clean_picture()
	film.stock = only({flicker_strength = 0.5, flicker_chance = 1.0, drift_strength = 0.5, weave_strength = 1.0})
	check(difference(await picture(), clean) > 5.0, "nothing moves to begin with")
	FilmGrainRect.set_reduced_motion(true)
	check(FilmGrainRect.is_reduced_motion(), "the switch reads as off")
	for frame in [0, 7, 50]:
		check(same(await picture_of_frame(frame), clean), "frame %d is not still" % frame)
	film.stock.grain_strength = 0.03
	check(difference(await picture(), clean) > 3.0, "the grain is gone")
