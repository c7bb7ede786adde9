extends "res://tests/film/stage.gd"
## A film of which less than a pixel shows, as when its panel folds or slides off the screen.

const Scripted = preload("res://tests/film/scripted.gd")
const SLIVERS = [
	{size = Vector2(0.3, 50)},
	{size = Vector2(0.005, 50)},
	{size = Vector2(50, 0.005)},
	{position = Vector2(-49.7, 20)},
	{position = Vector2(191.7, 20)},
	{scale = Vector2(0.0001, 1)},
	{scale = Vector2(-0.01, 1)},
	{scale = Vector2(0.001, 0.001), size = Vector2(64, 3), rotation = -1.48},
	{scale = Vector2(1000, 1000), size = Vector2(1e-6, 1)},
]
const PLAIN = {position = Vector2(20, 20), size = Vector2(50, 50), scale = Vector2.ONE, rotation = 0.0}


func test_no_sliver_makes_the_engine_log_anything():
	film.set_anchors_preset(Control.PRESET_TOP_LEFT)
	for stock in [FilmStock.new(), FilmStock.built_in("super_8")]:
		film.stock = stock
		for way in [[false, false], [true, false], [false, true]]:
			screen.transparent_bg = way[0]
			film.hold_frames = way[1]
			for sliver in SLIVERS:
				var all = PLAIN.merged(sliver, true)
				for property in all:
					film.set(property, all[property])
				await frames(2)
				check_equal(excuse_logged(""), [], "the log for %s, transparent and holding: %s," % [sliver, way])


func test_a_film_with_no_area_reads_its_lut_once():
	var reads = []
	film.set_anchors_preset(Control.PRESET_TOP_LEFT)
	film.size = Vector2(50, 0)
	film.stock.lut = Scripted.Cube.new(func(): reads.append(true))
	await frames(2)
	check_logged("lut is ignored")
	reads.clear()
	await frames(5)
	check_equal(reads.size(), 0, "the number of further reads")
