extends "stage.gd"
## A game of 64x45, shown four times as large.


func before():
	super()
	screen.size = Vector2i(256, 180)
	screen.size_2d_override = Vector2i(64, 45)
	screen.size_2d_override_stretch = true
	film.pixel_art = true


## How far the picture is from being made of whole squares of this side.
func _off_grid(image, side = 4):
	var squares = image.duplicate()
	squares.resize(256 / side, 180 / side, Image.INTERPOLATE_NEAREST)
	squares.resize(256, 180, Image.INTERPOLATE_NEAREST)
	return image.compute_image_metrics(squares, false).max


func test_every_part_sits_on_the_games_pixels():
	add_patch(Rect2(20, 10, 9, 7), Color.WHITE)
	film.burn_times = PackedFloat64Array([9.0])
	film.slip_times = PackedFloat64Array([4.0])
	for title in ["worn_print", "home_movie", "two_color"]:
		film.stock = FilmStock.built_in(title)
		for blend in BLENDS:
			film.blend = blend
			for time in [2.0, 4.5, 10.0]:
				film.film_time = time
				check_between(_off_grid(await picture()), 0.0, 1.0, "the error of %s at %s s" % [title, time])
	film.pixel_art = false
	check(_off_grid(await picture()) > 20.0, "the film is on the grid anyway")


func test_the_size_is_for_a_zoomed_game_and_grain_differs_from_pixel_to_pixel():
	screen.size_2d_override = Vector2i.ZERO
	film.pixel_art_size = 4.0
	film.stock = only({grain_strength = 0.05})
	var image = await picture()
	check_between(_off_grid(image), 0.0, 1.0, "the error")
	check_near(deviation(levels(image)), 12.75, 1.0, "the deviation")
	check_near(correlation(levels(image), levels(image), 4), 0.0, 0.06, "the likeness of neighbours")


func test_weave_moves_by_whole_pixels_and_mixes_no_colours():
	screen.size = Vector2i(200, 400)
	screen.size_2d_override = Vector2i(100, 200)
	backdrop.color = Color.BLACK
	add_patch(Rect2(40, 90, 5, 5), Color.WHITE)
	film.stock = only({weave_strength = 1.0, softness_strength = 1.0, halation_strength = 1.0, fringe_strength = 1.0})
	var places = {}
	for frame in range(0, 120, 10):
		var image = (await picture_of_frame(frame)).get_region(Rect2i(70, 170, 30, 30))
		var lit = marked(image, 0)
		check(lit.size() == 100 and lit == marked(image, 0, 254), "frame %d's square is blurred or resized" % frame)
		check_equal(lit[0].posmod(2.0), Vector2.ZERO, "its offset from the grid")
		places[lit[0]] = true
	check(places.size() > 2, "it hardly moves: %s" % places)


func test_the_smallest_dust_fills_a_pixel():
	film.stock = only({debris_strength = 1.0, debris_density = 32.0, debris_size = 0.5, debris_light_share = 0.0})
	check_between(marked(await picture_of_frame(5), 128, 40).size() / 16, 8, 70, "the number of dark pixels")


func test_a_strong_weave_cuts_no_slivers_at_a_fractional_scale():
	screen.size_2d_override_stretch = true
	var art = Image.create_empty(40, 90, false, Image.FORMAT_RGB8)
	for index in 3600:
		art.set_pixel(index % 40, index / 40, Color.GRAY if (index + index / 40) % 2 else Color.DIM_GRAY)
	add(TextureRect.new(), {texture = ImageTexture.create_from_image(art), texture_filter = 1}, backdrop)
	screen.size_2d_override = Vector2i(90, 90)
	screen.size = Vector2i(384, 384)
	film.pixel_art = true
	film.pixel_art_size = 1.0
	film.stock = only({weave_strength = 1.0, grain_strength = 0.1})
	var slivers = 0
	for frame in range(0, 60, 6):
		var image = await picture_of_frame(frame)
		for at in range(20, 150):
			for step in [Vector2i.RIGHT, Vector2i.DOWN]:
				var greens = [-1, 0, 1].map(func(side): return image.get_pixelv(Vector2i(at, at) + step * side).g8)
				slivers += int(greens[1] != greens[0] and greens[1] != greens[2])
	check_equal(slivers, 0, "the pixels that are unlike both neighbours")
