extends "stage.gd"
## The scenes in examples/ that show film.


func _open(title):
	film.free()
	var example = add(load("res://examples/%s/%s.tscn" % [title, title]).instantiate(), {}, screen)
	film = example.get_node("FilmLayer/Film")
	return example


func test_old_film_is_a_newsreel_between_bars():
	_open("old_film")
	check_equal(film.stock.to_json(), FilmStock.built_in("newsreel").to_json(), "the stock")
	var image = await picture()
	check(image.get_pixel(150, 90).s < 0.2 and image.get_pixel(150, 70).v > 0.3, "the picture is not grey")
	check_equal(image.get_pixel(185, 90), Color.BLACK, "the bar")


func test_flashback_fades_in_burns_through_and_ends_clean():
	var example = _open("flashback")
	check_equal(film.stock.to_json(), FilmStock.built_in("super_8").to_json(), "the stock")
	var clean = (await picture()).get_pixel(185, 20)
	var seen = []
	film.burned_through.connect(func(): seen.append("burn"))
	example.get_node("Hud/Remember").pressed.emit()
	var player = example.get_node("FilmLayer/AnimationPlayer")
	player.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	film.playing = false
	for step in 16:
		player.advance(0.5)
		film.film_time += 0.5
		var side = (await capture(screen, 2)).get_pixel(185, 20)
		if step == 4:
			check(side.v > 0.2 and side != clean, "during the flashback the side of the screen is %s" % side)
	check_equal(seen, ["burn"], "the signals")
	check_equal((await picture()).get_pixel(185, 20), clean, "the sky afterwards")
