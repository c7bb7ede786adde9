extends "director.gd"
## Each `clip_` method returns the frames of a loop, at half the frame rate.

const SIZE: Vector2i = Vector2i(480, 270)


## A message appears, passes through the languages, and fades.
func clip_projector() -> Array[Image]:
	var demo: Node = await open("stone_room", SIZE)
	var animations: AnimationPlayer = (demo.get_node("%Projector") as ProjectorSpotLight).get_content().get_node(
		"AnimationPlayer"
	)
	await photograph(3)
	animations.speed_scale = 2.0
	press(KEY_1)
	var frames: Array[Image] = await _record(17)
	for language: int in 3:
		press(KEY_L)
		frames.append_array(await _record(9))
	return frames


func clip_film() -> Array[Image]:
	hide_film_controls(await open("film", SIZE))
	var frames: Array[Image] = []
	for stock_key: Key in [KEY_5, KEY_2]:
		press(stock_key)
		frames.append_array(await _record(15))
	return frames


## To the next level through a star, and back through a circle.
func clip_focus() -> Array[Image]:
	await open("level_change", SIZE)
	var frames: Array[Image] = []
	for shape_key: Key in [KEY_5, KEY_1]:
		_tree.current_scene.set("seconds_per_half", 0.65)
		press(shape_key)
		frames.append_array(await _record(23))
	return frames


func _record(count: int) -> Array[Image]:
	var frames: Array[Image] = []
	for frame: int in count:
		await _tree.process_frame
		frames.append(await photograph(1))
	return frames
