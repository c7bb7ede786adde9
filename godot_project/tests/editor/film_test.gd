extends "res://tests/editor/editor_case.gd"


func test_fills_its_parent_when_made_in_the_create_dialog():
	await open(save(board(), "board"))
	await select(scene)
	await press("scene_tree/add_child_node")
	var dialog = find_all("CreateDialog").filter(func(window): return window.visible).pop_back()
	var search = find_all("LineEdit", dialog).filter(func(line): return line.is_visible_in_tree())[0]
	search.text = "FilmGrainRect"
	search.text_changed.emit(search.text)
	dialog.get_ok_button().pressed.emit()
	await until(func(): return scene.has_node("FilmGrainRect"), "the new node")
	await frames(2)
	check_equal(scene.get_node("FilmGrainRect").get_rect(), Rect2(Vector2.ZERO, scene.size), "the new film")

	editor.save_scene_as(scene.scene_file_path, false)
	var saved = ResourceLoader.load(scene.scene_file_path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	add(saved, {size = Vector2(50, 70)})
	check_equal(saved.get_node("FilmGrainRect").size, saved.size, "the saved film in a resized parent")


func test_the_stock_picker_can_be_undone():
	var film = await _open_film({editor_preview = false})
	var first = film.stock
	var index = FilmStock.get_built_in_names().find("silent_era")
	var menu = inspector_button("Use Built-in Stock...").get_popup()
	check_equal(menu.get_item_text(index), "Silent Era", "the menu's item")
	menu.index_pressed.emit(index)
	var expected = FilmStock.built_in("silent_era").to_json()
	check_equal(film.stock.to_json(), expected, "the picked stock")
	await press("ui_undo")
	check_equal(film.stock, first, "the stock after Undo")
	await press("ui_redo")
	check_equal(film.stock.to_json(), expected, "the stock after Redo")


func test_multiply_hides_the_parts_that_read_the_screen():
	var film = await _open_film({editor_preview = false, stock = FilmStock.built_in("16mm")})
	await click(find_all("EditorResourcePicker", field("stock"))[0])
	await until(func(): return field("halation_strength") != null, "the stock's fields")
	field("blend").emit_changed("blend", FilmGrainRect.BLEND_MULTIPLY)
	await until(func(): return field("halation_strength") == null, "halation to be hidden")
	check(field("weave_strength") == null, "weave is shown")
	check(field("scratch_strength") != null, "scratches are hidden")
	history().undo()
	check_equal(film.blend, FilmGrainRect.BLEND_FULL, "the blend after Undo")
	await until(func(): return field("halation_strength") != null, "halation to come back")


func test_runs_and_idles_without_its_preview():
	var film = await _open_film()
	var view = editor.get_editor_viewport_2d()
	for change in 3:
		var picture = view.get_texture().get_image().get_data()
		await until(func(): return view.get_texture().get_image().get_data() != picture, "the film to move")
	check_equal(film.film_time, 0.0, "film_time after a preview")
	film.editor_preview = false
	await until_idle("an idle editor")
	film.stock.tone_sepia = 1.0
	await until(func(): return canvas_color(Vector2(50, 50)).s > 0.05, "the still to follow the stock")


func _open_film(properties = {}):
	var root = board()
	root.color = Color.GRAY
	put(FilmGrainRect.new(), "Film", root, properties)
	await open(save(root, "board"))
	await select(scene.get_node("Film"))
	return scene.get_node("Film")
