extends "res://tests/support/test_case.gd"
## A projector's `film_stock` over a source that changes on every frame.

var _screen
var _paint


func before():
	_screen = add_screen(Vector2i(64, 64), {disable_3d = true})
	add(ColorRect.new(), {size = Vector2(64, 64), color = Color(0.25, 0.25, 0.25)}, _screen)
	var source = add(SubViewport.new(), {size = Vector2i(64, 64), disable_3d = true})
	_paint = add(ColorRect.new(), {size = Vector2(64, 64)}, source)
	var stock = FilmStock.built_in("grade_only")
	stock.frame_rate = 1.0
	add(ProjectorLight2D.new(), {position = Vector2(32, 32), source_viewport = source, film_stock = stock}, _screen)
	await frames(4)


func after():
	Engine.time_scale = 1.0
	FilmGrainRect.set_reduced_motion(false)


## On how many of eight frames the light changes.
func _changes():
	var count = 0
	var last = (await capture(_screen, 2)).get_pixel(32, 32)
	for frame in 8:
		_paint.color = Color(0.1 * frame + 0.1, 0.0, 0.0)
		var color = (await capture(_screen)).get_pixel(32, 32)
		count += int(color != last)
		last = color
	return count


func test_it_is_drawn_only_on_the_films_own_frames():
	check_between(await _changes(), 0, 2, "the changes at one frame a second")
	_paint.color = Color.GREEN
	await get_tree().create_timer(1.05).timeout
	check((await capture(_screen, 2)).get_pixel(32, 32).g > 0.4, "the next frame has not come")


func test_it_follows_every_frame_while_time_stands_still_or_with_reduced_motion():
	Engine.time_scale = 0.0
	check_between(await _changes(), 7, 8, "the changes at a time scale of 0")
	Engine.time_scale = 1.0
	FilmGrainRect.set_reduced_motion(true)
	check_between(await _changes(), 7, 8, "the changes with reduced motion")
