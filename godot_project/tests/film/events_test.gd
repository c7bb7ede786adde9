extends "stage.gd"
## Splices, slips, cue marks and burns, at 24 frames a second.


func before():
	super()
	film.stock = only({frame_rate = 24.0})


func after():
	FilmGrainRect.set_reduced_motion(false)


## The middle of a red dot that is drawn at row 54.
func _dot_row(image):
	var rows = range(108).filter(func(y): return image.get_pixel(96, y).r > image.get_pixel(96, y).g + 0.3)
	return mean(rows) + 0.5 if rows else NAN


func _black_rows(image):
	return range(108).filter(func(y): return image.get_pixel(30, y).v < 0.05)


func test_a_splice_jumps_for_two_frames_and_shows_its_join():
	add_patch(Rect2(90, 50, 12, 8), Color.RED)
	var clean = await clean_picture()
	film.splice_times = PackedFloat64Array([1.0])
	var first = await picture_of_frame(24)
	check_between(_dot_row(first), 42.0, 49.0, "the dot's row on the first frame")
	check(marked(first.get_region(Rect2i(0, 20, 80, 68)), 128, 30).size() > 80, "no join shows")
	check_between(_dot_row(await picture_of_frame(25)), 55.0, 58.0, "the dot's row on the second frame")
	for frame in [23, 26]:
		check(same(await picture_of_frame(frame), clean), "frame %d is not clean" % frame)
	FilmGrainRect.set_reduced_motion(true)
	check_near(_dot_row(await picture_of_frame(25)), 54.0, 0.01, "the dot's row with reduced motion")


func test_a_slip_rolls_the_picture_past_the_frame_line():
	add_patch(Rect2(90, 50, 12, 8), Color.RED)
	film.slip_times = PackedFloat64Array([0.0])
	var lines = []
	for frame in [2, 10, 22]:
		var image = await picture_of_frame(frame)
		var rows = _black_rows(image)
		check_between(rows.size(), 4, 6, "the frame line's height")
		lines.append(mean(rows) + 0.5)
		check_near(absf(_dot_row(image) - lines[-1]), 56.7, 1.2, "the dot's distance from the line")
	check(lines[0] > lines[1] and lines[1] > lines[2] + 15.0, "the line is at %s" % [lines])
	check_equal(_black_rows(await picture_of_frame(29)), [], "the black rows afterwards")


func test_a_cue_mark_is_a_dot_at_the_top_right_for_four_frames():
	film.film_time = 2.0
	film.cue(FilmGrainRect.EVENT_CUE_MARK)
	for blend in BLENDS:
		film.blend = blend
		var box = bounds(marked(await picture_of_frame(51), 128, 20))
		check_near(box.get_center(), Vector2(175.5, 15.5), 1.5, "its place")
		check_near(box.size, Vector2(8.5, 8.5), 2.0, "its size")
		check_equal(marked(await picture_of_frame(52)), [], "what is left on the fifth frame")
	film.clear_cues()
	check_equal(marked(await picture_of_frame(50)), [], "what is left after clear_cues()")


func test_a_burn_spreads_hides_everything_and_clears():
	add_scenery()
	var clean = await clean_picture()
	film.burn_times = PackedFloat64Array([0.0])
	film.intensity = 0.5
	var open = []
	for frame in [4, 28, 38, 47, 48, 53]:
		open.append(marked(await picture_of_frame(frame), 0, 235, 2).size() / (192.0 * 108.0))
	check(open[0] < 0.04 and open[1] > 0.05 and open[2] > open[1] + 0.15, "the white shares are %s" % [open])
	check_equal(open.slice(4), [1.0, 1.0], "the white shares after burn_duration")
	check(Array(levels(await picture_of_frame(24), 1)).min() < 20, "nothing is charred")
	check_between(difference(await picture_of_frame(62), clean), 10.0, 150.0, "how far it is from clear as it ends")
	check(same(await picture_of_frame(69), clean), "it does not end")


func test_the_frame_of_the_signal_is_white():
	film.playing = true
	film.burn_duration = 0.5
	Engine.time_scale = 200.0
	film.cue(FilmGrainRect.EVENT_BURN)
	await film.burned_through
	backdrop.color = Color.BLUE
	check_equal(marked(await picture(), 255, 3), [], "what shows through")


func test_an_animation_player_cues_what_the_lists_do_and_it_can_be_sought():
	add_scenery()
	var animation = Animation.new()
	var track = animation.add_track(Animation.TYPE_METHOD)
	animation.track_set_path(track, ".")
	animation.track_insert_key(track, 0.1, {method = &"cue", args = [FilmGrainRect.EVENT_SLIP]})
	var player = add(AnimationPlayer.new(), {speed_scale = 1.0, callback_mode_process = 2, callback_mode_method = 1}, film)
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("slip", animation)
	film.film_time = 5.0
	player.play("slip")
	player.advance(0.0)
	player.advance(0.2)
	await picture_of_frame(900)
	var cued = await picture_of_frame(130)
	film.clear_cues()
	check(difference(await picture(), cued) > 10.0, "nothing was cued")
	film.slip_times = PackedFloat64Array([5.0])
	check(same(await picture(), cued), "the list draws something else")


func test_every_cued_splice_is_seen_at_any_speed_and_waits_for_the_flash_limit():
	film.playing = true
	film.limit_flashes = true
	for scale in [0.7, 40.0]:
		Engine.time_scale = scale
		await frames(2)
		# Just before a film frame ends, and in the second round just after an event.
		film.film_time = (ceilf(film.film_time * 24.0) + 0.98) / 24.0
		await frames()
		film.cue(FilmGrainRect.EVENT_SPLICE)
		var deadline = film.film_time + 2.0
		var is_seen = false
		while not is_seen and film.film_time < deadline:
			is_seen = marked((await picture()).get_region(Rect2i(0, 20, 80, 68)), 128, 30).size() > 80
		check(is_seen, "no join showed at a time scale of %s" % scale)


func test_a_slip_follows_the_intensity():
	add_patch(Rect2(90, 50, 12, 8), Color.RED)
	film.slip_times = PackedFloat64Array([0.0])
	film.intensity = 0.1
	check_between(54.0 - _dot_row(await picture_of_frame(10)), 2.0, 6.0, "how far the picture has slipped")


func test_a_burn_is_reported_once_even_if_its_handler_changes_the_stock():
	var reports = []
	film.burned_through.connect(func(): reports.append(film.film_time))
	film.burned_through.connect(func(): film.stock = only({frame_rate = 7.0}))
	film.burn_duration = 0.5
	film.playing = true
	Engine.time_scale = 2.0
	film.cue(FilmGrainRect.EVENT_BURN)
	while film.film_time < 1.2:
		await frames()
	check_equal(reports.size(), 1, "the number of reports")


func test_a_cue_waits_its_turn_while_an_animation_moves_the_time_and_is_not_doubled_by_a_loop():
	film.limit_flashes = true
	for loop in 2:
		film.film_time = 0.3 + loop / 24.0
		film.cue(FilmGrainRect.EVENT_SPLICE)
		film.film_time = 0.8
		film.cue(FilmGrainRect.EVENT_CUE_MARK)
	var shown = []
	for frame in range(5, 70, 2):
		if marked(await picture_of_frame(frame), 128, 20):
			shown.append(frame)
	check_equal(shown, [7, 33, 35], "the odd frames that show an event")


func test_a_burn_shows_at_an_intensity_of_zero_but_not_in_a_transparent_film():
	film.stock = FilmStock.built_in("newsreel")
	film.intensity = 0.0
	film.burn_times = PackedFloat64Array([1.0])
	for case in [[0.5, 1.0, 128], [3.1, 1.0, 255], [3.1, 0.0, 128], [4.0, 1.0, 128]]:
		film.film_time = case[0]
		film.modulate.a = case[1]
		check_equal(marked(await picture(), case[2], 3).size(), 0, "the pixels that are off for %s" % [case])


func test_as_an_autoload_it_burns_the_scene():
	draw_window(true)
	ProjectSettings.set_setting("autoload/Film", "*res://film.gd")
	var root = get_tree().root
	var burn = {name = "Film", playing = false, burn_times = PackedFloat64Array([0.0]), film_time = 2.1}
	var autoload = add(FilmGrainRect.new(), burn, root)
	ProjectSettings.set_setting("autoload/Film", null)
	var scene = add(ColorRect.new(), {color = Color.BLUE, size = Vector2(4096, 4096), z_index = 5}, root)
	check_near((await capture(root)).get_pixel(20, 20).r, 1.0, 0.01, "the red of a blue scene")
	autoload.free()
	scene.free()
