extends "director.gd"
## Each `still_` method returns one picture.


func still_menu() -> Image:
	await open("menu")
	return await photograph()


func still_stone_room() -> Image:
	messages_of(await open("stone_room")).seek(2.0)
	return await photograph(3)


func still_vault() -> Image:
	var demo: Node = await open("vault")
	for key: Key in [KEY_1, KEY_8, KEY_9, KEY_5]:
		press(key)
	(demo.get_node("%Orb") as Node3D).position.x = 1.2
	await wait(1.0)
	# The light answers only while frames are drawn.
	await photograph(5)
	await wait(0.3)
	return await photograph(3)


func still_cinema() -> Image:
	await open("cinema")
	return await photograph(3)


func still_courtyard() -> Image:
	await open("courtyard")
	await wait(0.3)
	return await photograph(3)


func still_valley() -> Image:
	await open("valley")
	return await photograph(3)


func still_crosshair() -> Image:
	await open("crosshair")
	await photograph(1)
	_tree.root.warp_mouse(Vector2(846.0, 214.0))
	await wait(0.2)
	return await photograph()


func still_landscape() -> Image:
	return await _landscape_with(KEY_1)


func still_landscape_blur() -> Image:
	return await _landscape_with(KEY_2)


func still_landscape_wipe() -> Image:
	return await _landscape_with(KEY_3)


func still_film() -> Image:
	await open("film")
	await wait(2.0)
	return await photograph()


## The clean picture and each built-in stock, labelled.
func still_film_stocks() -> Image:
	var demo: Node = await open("film")
	hide_film_controls(demo)
	var film: FilmGrainRect = demo.get_node("%Film")
	var label: Label = _add_label(demo.get_node("Screen"))
	var names: Array = ["no film"] + Array(FilmStock.get_built_in_names())
	var sheet: Image = Image.create_empty(SMALL.x * 2, SMALL.y * ceili(names.size() / 2.0), false, Image.FORMAT_RGB8)
	film.playing = false
	film.film_time = 2.0
	for index: int in names.size():
		label.text = names[index]
		film.visible = index > 0
		if film.visible:
			film.stock = FilmStock.built_in(names[index])
		await photograph(1)
		sheet.blit_rect(await small_photograph(), Rect2i(Vector2i.ZERO, SMALL), Vector2i(index % 2, index >> 1) * SMALL)
	return sheet


func still_level_change() -> Image:
	await open("level_change")
	press(KEY_5)
	var transition: ScreenFocusTransition = await _wait_for_next_level()
	while transition.get_coverage() > 0.74:
		await _tree.process_frame
	var picture: Image = await photograph(1)
	await transition.finished
	return picture


func still_tutorial() -> Image:
	await open("tutorial")
	# The card takes keys only once it has faded in.
	await wait(1.0)
	await photograph()
	press(KEY_ENTER)
	await wait(1.0)
	return await photograph()


func still_markers() -> Image:
	await open("markers")
	await wait(0.3)
	return await photograph()


func still_focus_3d() -> Image:
	await open("focus_3d")
	return await photograph()


func _landscape_with(effect_key: Key) -> Image:
	await open("landscape")
	press(effect_key)
	await wait(1.0)
	return await photograph()


## Returns the transition that is opening on it.
func _wait_for_next_level() -> ScreenFocusTransition:
	var transition: ScreenFocusTransition = _tree.root.find_child("Transition", true, false)
	while _tree.current_scene == null or _tree.current_scene.name != &"NightLevel":
		await _tree.process_frame
	return transition


func _add_label(parent: Node) -> Label:
	var label: Label = Label.new()
	label.theme = preload("res://demos/common/theme.tres")
	label.theme_type_variation = &"Keycap"
	label.add_theme_font_size_override(&"font_size", 38)
	label.position = Vector2(48.0, 620.0)
	parent.add_child(label)
	return label
