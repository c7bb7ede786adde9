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
	var notes = find_all("Label", editor.get_inspector()).filter(func(label): return "Blend to Full" in label.text)
	var headings = notes.map(func(note): return note.get_parent().get_parent())
	for section in find_all("EditorInspectorSection", find_all("EditorInspector", field("stock"))[0]):
		check_equal(section in headings, find_all("EditorProperty", section).is_empty(), "whether a heading has a note")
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


func test_the_inspector_previews_it_over_a_picture_or_the_scenes_3d_view():
	await _open_film({editor_preview = false, stock = FilmStock.built_in("grade_only")})
	var seen = func():
		var image = find_all("SubViewport", editor.get_inspector())[0].get_texture().get_image()
		return image.get_pixel(image.get_width() / 2, 20)
	await until(func(): return seen.call().s > 0.3, "the sample's blue sky")
	scene.get_node("Film").stock = FilmStock.built_in("noir")
	await until(func(): return seen.call().s < 0.05, "the sky in black and white")
	var root = Node3D.new()
	put(Camera3D.new(), "Camera", root, {environment = Environment.new()}).environment.background_color = Color.RED
	root.get_node("Camera").environment.background_mode = Environment.BG_COLOR
	put(FilmGrainRect.new(), "Film", root, {editor_preview = false})
	await open(save(root, "room"))
	await select(scene.get_node("Film"))
	await until(func(): return seen.call().r > 0.9 and seen.call().g < 0.1, "the camera's red view")


func test_a_cube_file_is_in_the_file_system_and_drops_onto_lut():
	var path = "res://tests/shipping/swap.cube"
	check_equal(editor.get_resource_filesystem().get_file_type(path), "ImageTexture3D", "its type in the dock")
	var film = await _open_film({editor_preview = false, stock = FilmStock.built_in("grade_only")})
	editor.edit_resource(film.stock)
	await until(func(): return field("lut") != null, "the field")
	var picker = find_all("EditorResourcePicker", field("lut"))[0]
	check(Array(picker.get_allowed_types()).has("ImageTexture3D"), "the field doesn't take its type")
	picker.resource_changed.emit(load(path))
	check_equal(film.stock.lut.resource_path, path, "the LUT")


func test_a_lut_that_was_imported_with_loss_is_read_from_its_source():
	var strip = Image.create_empty(256, 16, false, Image.FORMAT_RGB8)
	for index in 4096:
		strip.set_pixel(index % 256, index / 256, Color8(index % 16 * 17, index / 256 * 17, index % 256 / 16 * 17))
	var path = "res://compressed_lut.png"
	strip.save_png(path)
	var settings = '[remap]\nimporter="texture"\n[params]\ncompress/mode=2\n'
	FileAccess.open(path + ".import", FileAccess.WRITE).store_string(settings)
	editor.get_resource_filesystem().update_file(path)
	editor.get_resource_filesystem().reimport_files([path])
	var film = await _open_film({editor_preview = false, stock = FilmStock.built_in("grade_only")})
	editor.edit_node(scene)
	film.stock.lut = load(path)
	scene.color = Color8(51, 0, 17)
	await frames(3)
	check_near(canvas_color(Vector2(50, 50)), scene.color, 0.01, "a colour through the neutral strip")
	check_logged("Its source is used here, but an exported game will have wrong colours")
	film.stock.lut = null
	[path, path + ".import"].map(DirAccess.remove_absolute)
	editor.get_resource_filesystem().update_file(path)


func test_the_inspector_takes_a_hint_that_godot_4_4_lacks():
	var film = await _open_film({editor_preview = false})
	var script = GDScript.new()
	# It is the hint of `@export_file_path` from Godot 4.5 on.
	script.source_code = '@tool\nextends FilmGrainRect\n@export_custom(44, "") var notes: String\n'
	ResourceSaver.save(script, FOLDER + "noted.gd")
	film.set_script(load(FOLDER + "noted.gd"))
	await select(scene)
	await select(film)
	await until(func(): return field("notes") != null, "the script's field")


func _open_film(properties = {}):
	var root = board()
	root.color = Color.GRAY
	put(FilmGrainRect.new(), "Film", root, properties)
	await open(save(root, "board"))
	await select(scene.get_node("Film"))
	return scene.get_node("Film")
