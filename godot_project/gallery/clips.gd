extends "director.gd"
## Each `clip_` method returns the frames of a loop, at half the frame rate.


## A message appears, passes through the languages, and fades.
func clip_projector() -> Array[Image]:
	var messages: AnimationPlayer = messages_of(await open("stone_room", SMALL))
	messages.speed_scale = 0.0
	press(KEY_1)
	await photograph(3)
	messages.speed_scale = 2.0
	var frames: Array[Image] = await _record(17)
	for language: int in 3:
		press(KEY_L)
		frames.append_array(await _record(9))
	return frames


## A newsreel slips, and then a home movie burns through.
func clip_film() -> Array[Image]:
	var demo: Node = await open("film")
	hide_film_controls(demo)
	var film: FilmGrainRect = demo.get_node("%Film")
	film.burn_duration = 1.2
	film.stock = FilmStock.built_in("newsreel")
	film.cue_at(FilmGrainRect.EVENT_SLIP, film.film_time + 0.3)
	var frames: Array[Image] = await _record(22)
	film.stock = FilmStock.built_in("home_movie")
	film.cue_at(FilmGrainRect.EVENT_BURN, film.film_time + 0.3)
	frames.append_array(await _record(22))
	return frames


## To the next level through a star, and back through a circle.
func clip_focus() -> Array[Image]:
	await open("level_change")
	var frames: Array[Image] = []
	for shape_key: Key in [KEY_5, KEY_1]:
		# Fades ignore the time scale, so this plays back twice as long.
		_tree.current_scene.set("seconds_per_half", 0.3)
		press(shape_key)
		frames.append_array(await _record(27))
	return frames


func _record(count: int) -> Array[Image]:
	var frames: Array[Image] = []
	Engine.time_scale = 2.0
	for frame: int in count:
		frames.append(await small_photograph())
	Engine.time_scale = 1.0
	return frames
