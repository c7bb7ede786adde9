extends "stage.gd"
## The picture depends only on the stock, the seed and the time.


func before():
	super()
	film.stock = FilmStock.built_in("worn_print")


func test_a_film_frame_holds_until_the_next():
	for rate in [16.0, 18.0, 23.976]:
		film.stock.frame_rate = rate
		var first = await picture_of_frame(40)
		film.film_time = 40.98 / rate
		check(same(first, await picture()), "the picture changed within a frame at %s" % rate)
		check(difference(first, await picture_of_frame(41)) > 3.0, "the next frame is the same at %s" % rate)


func test_playing_draws_what_seeking_draws():
	film.playing = true
	var played = {}
	while played.size() < 4 or film.film_time < 0.2:
		var image = await picture()
		played[film.film_time] = image
	film.free()
	film = add(FilmGrainRect.new(), {limit_flashes = false, stock = FilmStock.built_in("worn_print")}, screen)
	var times = played.keys()
	for time in [times[-1], times[0], times[2]]:
		film.film_time = time
		check(same(await picture(), played[time]), "seeking to %s draws something else" % time)


func test_each_seed_is_another_reel():
	var first = await picture()
	film.seed = 1 << 40
	check(difference(first, await picture()) > 3.0, "another seed draws the same")
	film.seed = 0
	check(same(first, await picture()), "the same seed draws something else")


func test_the_hundredth_hour_looks_like_the_first_second():
	film.stock = only({grain_strength = 0.04, dust_dark_strength = 1.0, dust_density = 12.0, dust_size = 40.0})
	var early = levels(await picture_of_frame(3))
	var late = levels(await picture_of_frame(100 * 3600 * 18))
	var next = levels(await picture_of_frame(100 * 3600 * 18 + 1))
	check_near(mean(late), mean(early), 0.4, "the mean")
	check_near(deviation(late), deviation(early), 0.5, "the deviation")
	check_near(correlation(late, late, 1), correlation(early, early, 1), 0.04, "the likeness of neighbours")
	check_near(correlation(late, next), 0.0, 0.04, "the likeness to the next frame")


func test_one_parts_amount_leaves_the_others_alone():
	film.limit_flashes = true
	film.stock.halation_strength = 0.0
	film.stock.blotch_chance = 1.0
	var whole = await picture_of_frame(30)
	film.stock.blotch_strength = 0.0
	var without = await picture()
	var changed = []
	for x in 192:
		for y in 108:
			if whole.get_pixel(x, y) != without.get_pixel(x, y):
				changed.append(Vector2(x, y))
	check_between(bounds(changed).size.length(), 1.0, 20.0, "the diagonal of what changed with the blotch")


func test_intensity_and_alpha_fade_alike_down_to_nothing():
	add_scenery()
	var clean = await clean_picture()
	for blend in BLENDS:
		film.blend = blend
		var whole = difference(await picture(), clean)
		for amount in [0.75, 0.5, 0.25, 0.02, 0.0]:
			film.intensity = amount
			var faded = await picture()
			check_near(difference(faded, clean) / whole, amount, 0.08, "what is left at %s" % amount)
			film.intensity = 1.0
			film.modulate.a = amount
			check(same(await picture(), faded), "modulate.a of %s differs from intensity" % amount)
			film.modulate.a = 1.0
			check_equal(same(faded, clean), amount == 0.0, "whether %s is identical to no film" % amount)


func test_an_animation_player_drives_time_intensity_and_the_stock():
	var animation = Animation.new()
	var ends = {"film_time": 8.0, "intensity": 1.0, "stock:tone_sepia": 1.0}
	for property in ends:
		var track = animation.add_track(Animation.TYPE_VALUE)
		animation.track_set_path(track, ".:" + property)
		animation.track_insert_key(track, 0.0, 0.0)
		animation.track_insert_key(track, 1.0, ends[property])
	var library = AnimationLibrary.new()
	library.add_animation("age", animation)
	var player = add(AnimationPlayer.new(), {speed_scale = 0.0}, film)
	player.add_animation_library("", library)
	film.playing = true
	player.play("age")
	player.seek(0.5)
	var animated = await capture(screen, 3)
	film.free()
	var values = {playing = false, limit_flashes = false, film_time = 4.0, intensity = 0.5}
	film = add(FilmGrainRect.new(), values.merged({stock = FilmStock.built_in("worn_print")}), screen)
	film.stock.tone_sepia = 0.5
	check(same(animated, await picture()), "the animated picture differs from one set by hand")


func test_pausing_holds_the_picture():
	film.stock.frame_rate = 120.0
	film.playing = true
	Engine.time_scale = 20.0
	get_tree().paused = true
	var held = await picture()
	check(same(held, await capture(screen, 3)), "the film ran while paused")
	film.process_mode = Node.PROCESS_MODE_ALWAYS
	check(not same(held, await capture(screen, 3)), "the film ignores its process mode")
