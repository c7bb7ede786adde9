extends "stage.gd"

const BLOTCHES = {blotch_strength = 1.0, blotch_rate = 18.0, blotch_chance = 1.0, blotch_size = 300.0}
const SCRATCHES = {scratch_strength = 1.0, scratch_rate = 0.1, scratch_chance = 1.0, scratch_duration = 8.0}


## A mask of this colour, with a round spot in the middle of each of its 64 cells.
func _spotted_mask(clean, spot):
	var image = Make.filled_image(clean, Vector2i(256, 256))
	for x in 256:
		for y in 256:
			if Vector2(x % 32, y % 32).distance_to(Vector2(15.5, 15.5)) < 11.0:
				image.set_pixel(x, y, spot)
	return image


func test_a_scratch_is_a_thin_line_that_lasts_wanders_and_fades():
	screen.size = Vector2i(128, 360)
	film.stock = only(SCRATCHES)
	var places = []
	var depths = []
	for frame in [0, 18, 36, 54]:
		var image = await picture_of_frame(frame)
		var box = bounds(marked(image))
		check(box.size.x <= 5 and box.size.y > 180, "frame %d's scratch covers %s" % [frame, box])
		places.append(box.get_center().x)
		depths.append(128.0 - mean(levels(image)))
	check_between(places.max() - places.min(), 1.0, 18.0, "how far it wandered")
	check(depths[0] < depths[1] * 0.5, "it did not fade in: %s" % [depths])
	check_equal(marked(await picture_of_frame(8 * 18)).size(), 0, "what is left after its duration")


func test_dust_and_scratches_are_dark_or_light():
	screen.size = Vector2i(128, 270)
	var dust = {dust_density = 12.0, dust_size = 40.0}
	for case in [
		[dust.merged({dust_dark_strength = 1.0}), false],
		[dust.merged({dust_light_strength = 1.0}), true],
		[SCRATCHES, false],
		[SCRATCHES.merged({scratch_light_share = 1.0}), true],
	]:
		film.stock = only(case[0])
		var values = Array(levels(await picture_of_frame(30)))
		var extremes = [128 - values.min(), values.max() - 128]
		check(extremes[int(case[1])] > 8 and extremes[int(not case[1])] == 0, "%s reaches %s" % [case[0], extremes])


func test_a_hair_is_long_and_thin():
	screen.size = Vector2i(320, 320)
	film.stock = only({hair_strength = 1.0, hair_frequency = 4.0})
	var points = marked(await picture_of_frame(0), 128, 8)
	var near = points.filter(func(point): return point.distance_to(points[0]) < 50.0)
	var length = bounds(near).size.length()
	check_between(length, 12.0, 60.0, "its length")
	check_between(near.size() / length, 0.7, 3.5, "its width")


func test_a_blotch_darkens_only_itself_and_lands_anywhere():
	film.stock = only(BLOTCHES)
	var quarters = {}
	for blend in BLENDS:
		film.blend = blend
		for frame in 10:
			var image = await picture_of_frame(frame + blend * 10)
			var box = bounds(marked(image))
			check_between(box.size.length(), 1.0, 43.0, "the diagonal of all that changed")
			check(mean(levels(image.get_region(box.grow(1).intersection(Rect2(0, 0, 192, 108))))) < 128, "not darker")
			quarters[Vector2i(box.get_center() / Vector2(96, 54))] = true
	check_equal(quarters.size(), 4, "the number of quarters hit")


func test_chance_means_chance():
	screen.size = Vector2i(64, 64)
	for chance in [0.0, 0.25, 1.0]:
		var blotched = 0
		var flickered = 0
		film.stock = only({flicker_strength = 0.3, flicker_rate = 18.0, flicker_chance = chance}.merged(BLOTCHES))
		film.stock.blotch_chance = chance
		film.stock.blotch_size = 600.0
		var count = 48 if chance == 0.25 else 8
		for frame in count:
			var values = Array(levels(await picture_of_frame(frame)))
			flickered += int(values.max() < 128)
			blotched += int(values.min() < values.max())
		var tolerance = 0.13 if chance == 0.25 else 0.0
		check_near(flickered / float(count), chance, tolerance, "the share of frames that flicker")
		check_near(blotched / float(count), chance, tolerance, "the share of frames with a blotch")


func test_marks_keep_their_shape_at_any_aspect():
	film.stock = only(BLOTCHES)
	film.stock.damage_mask = ImageTexture.create_from_image(_spotted_mask(Color.WHITE, Color.RED))
	var sizes = []
	for width in [108, 432]:
		screen.size = Vector2i(width, 108)
		var found = []
		for frame in 6:
			var box = bounds(marked(await picture_of_frame(frame), 128, 10))
			found.append(box.size if box.position.x > 0 and box.end.x < width - 1 else null)
		sizes.append(found)
	for frame in 6:
		if sizes[0][frame] != null and sizes[1][frame] != null:
			check_near(sizes[1][frame], sizes[0][frame], 2.3, "blotch %d on a wide screen" % frame)


func test_a_users_mask_gives_blotches_from_green_and_blue_and_scratches_from_red():
	var striped = Image.create_empty(512, 64, false, Image.FORMAT_RGB8)
	striped.fill(Color.WHITE)
	striped.fill_rect(Rect2i(100, 0, 2, 64), Color.CYAN)
	for case in [
		[_spotted_mask(Color.WHITE, Color.MAGENTA), true, false],
		[_spotted_mask(Color(0, 0, 0, 0), Color.YELLOW), true, false],
		[striped, false, true],
	]:
		var mask = {damage_mask = ImageTexture.create_from_image(case[0])}
		film.stock = only(BLOTCHES.merged(mask))
		check_equal(marked(await picture_of_frame(20)).size() > 20, case[1], "whether a blotch shows")
		film.stock = only(SCRATCHES.merged(mask))
		check_equal(marked(await picture_of_frame(20)).size() >= 108, case[2], "whether a whole scratch shows")


func test_a_mask_that_changes_is_read_again():
	var mask = ImageTexture.create_from_image(_spotted_mask(Color.WHITE, Color.WHITE))
	film.stock = only(BLOTCHES.merged({damage_mask = mask}))
	check_equal(marked(await picture()).size(), 0, "the damage from a clean mask")
	mask.update(_spotted_mask(Color.WHITE, Color.RED))
	check(marked(await capture(screen, 2)).size() > 20, "the new spots don't show")


func test_an_empty_mask_warns_once_and_the_built_in_one_shows():
	film.stock = only(BLOTCHES)
	var expected = await picture_of_frame(1)
	film.stock.damage_mask = ImageTexture.new()
	await picture_of_frame(0)
	check(same(await picture_of_frame(1), expected), "the picture differs from the built-in mask's")
	check_logged("damage_mask has no pixels")


func test_debris_is_many_small_pieces_of_both_kinds_that_last_one_frame():
	screen.size = Vector2i(96, 720)
	film.stock = only({debris_strength = 1.0, debris_density = 32.0, debris_light_share = 0.5})
	var image = await picture_of_frame(5)
	var points = marked(image, 128, 12)
	var left = points.duplicate()
	var sizes = []
	while not left.is_empty():
		var piece = [left.pop_back()]
		for point in piece:
			piece.append_array(left.filter(func(other): return other.distance_to(point) < 2.5))
			left = left.filter(func(other): return other.distance_to(point) >= 2.5)
		sizes.append(bounds(piece).size.length())
	sizes.sort()
	check_between(sizes.size(), 8, 56, "the number of pieces")
	check(sizes[sizes.size() / 2] < 7.0 and sizes[-1] > 10.0, "their sizes are %s" % [sizes])
	check(Array(levels(image)).min() < 70 and Array(levels(image)).max() > 185, "they are not both dark and light")
	var next = marked(await picture_of_frame(6), 128, 12)
	check(points.filter(func(point): return point in next).size() < points.size() / 4, "they stay")
