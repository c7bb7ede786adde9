extends "res://tests/editor/editor_case.gd"
## The nodes through what the editor does to scenes.

const SHADER = "shader_type canvas_item; uniform vec2 target; uniform float intensity;"
const WIPE = {effect = ScreenFocusController.EFFECT_WIPE, intensity = 0.9, wipe_color = Color.MAGENTA}
const FAR = Vector2(350, 250)


func test_saving_twice_gives_the_same_file_with_nothing_internal():
	var root = _everything()
	var material = Make.material(SHADER)
	root.get_node("Focus").materials = [material]
	var nodes = root.find_children("*").size() + 1
	var path = save(root, "all")
	var texts = []
	for visit in 2:
		await open(path)
		await until_wall_is(Color.RED, "the preview")
		editor.save_scene_as(path, false)
		texts.append(FileAccess.get_file_as_string(path))
		editor.close_scene()
		await frames()
	check_equal(texts[1], texts[0], "the second file")
	check_equal(texts[1].count("[node "), nodes, "the number of saved nodes")
	check_equal(texts[1].count("[sub_resource "), 4, "the number of saved resources")
	for internal in ["light_projector", "film_time", "stock", "update_mode", "metadata", "imelight_scene", "refresh_b"]:
		check(not internal in texts[1], "the file holds " + internal)
	check(not "\ntexture" in texts[1], "the file holds the lamp's texture")
	check("target = Vector2(0, 0)" in texts[1] or not "parameter/target" in texts[1], "the file holds a fed uniform")


func test_duplicates_and_pasted_copies_work_alone():
	await open(save(_everything(), "all"))
	for shortcuts in [["scene_tree/duplicate"], ["scene_tree/copy_node", "scene_tree/paste_node_as_sibling"]]:
		for type in NODES:
			var original = scene.find_children("*", type).pop_back()
			await select(original)
			for shortcut in shortcuts:
				await press(shortcut)
			var copy = editor.get_selection().get_selected_nodes()[0]
			check(copy != original and copy.is_class(type), "%s made no %s" % [shortcuts, type])
			check_equal(copy.get_child_count(true), original.get_child_count(true), "the children of a %s" % type)
			if copy is ScreenFocusController:
				check_equal(copy.target, original.target, "the copy's target")
	var lights = scene.find_children("*", "ProjectorSpotLight", false).slice(-3)
	editor.set_main_screen_editor("3D")
	lights[0].hide()
	lights[1].hide()
	lights[2].get_content().color = Color.GREEN
	await until_wall_is(Color.GREEN, "the pasted light's picture")
	check_equal(lights[0].get_content().color, Color.RED, "the original's content")


func test_instances_work_and_save_no_overrides():
	var root = Node3D.new()
	put(load(save(_everything(), "all")).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE), "Instance", root)
	await open(save(root, "outer"))
	scene.set_editable_instance(scene.get_node("Instance"), true)
	await until_wall_is(Color.RED, "the instance's picture")
	editor.save_scene_as(scene.scene_file_path, false)
	var text = FileAccess.get_file_as_string(scene.scene_file_path)
	check(text.count("[node ") == 2 and not "[sub_resource" in text, "the outer scene holds more: " + text)


func test_effects_stay_with_their_scene_tab():
	var paths = [save(_everything(), "all"), save(_wiped_board(), "wiped"), save(board(), "plain")]
	for color in [Color.GREEN, Color.BLUE]:
		await open(paths[0])
		scene.get_node("Hosting").get_content().color = color
		await until_wall_is(color, "the projector on its tab")
		await open(paths[1])
		await until_canvas_is(FAR, Color.MAGENTA, "the wipe on its tab")
		await open(paths[2])
		await until_canvas_is(FAR, Color.WHITE, "a tab with no effects")


func test_previews_rest_behind_the_script_editor():
	await open(save(_everything(), "all"))
	var first_frame = Engine.get_frames_drawn()
	await until(func(): return Engine.get_frames_drawn() > first_frame + 4, "a running preview")
	editor.set_main_screen_editor("Script")
	await until_idle("an idle editor")


func test_hot_reload_keeps_settings_and_previews():
	var wiped = save(_wiped_board(), "wiped")
	await open(wiped)
	await open(save(_everything(), "all"))
	var light = scene.get_node("Hosting")
	scene.get_node("Film").stock.tone_fade = 0.25
	await select(light)
	await until_wall_is(Color.RED, "the first picture")
	var gizmos = light.get_gizmos().size()

	var extension = GDExtensionManager.get_loaded_extensions()[0]
	check_equal(GDExtensionManager.reload_extension(extension), GDExtensionManager.LOAD_STATUS_OK, "the reload")
	GDExtensionManager.extensions_reloaded.emit()
	await frames(3)
	check_equal(scene.get_node("Film").stock.tone_fade, 0.25, "the stock's fade")
	check_equal(scene.get_node("Focus").target, scene.get_node("Wall"), "the target")
	check_equal(light.get_child_count(true), 1, "the number of hosted viewports")
	check_equal(light.get_gizmos().size(), gizmos, "the number of gizmos")
	light.get_content().color = Color.GREEN
	await until_wall_is(Color.GREEN, "a live picture after the reload")
	await select(scene.get_node("Film"))
	check(inspector_button("Use Built-in Stock...") != null, "the stock picker is gone")
	await open(wiped)
	await until_canvas_is(FAR, Color.MAGENTA, "the wipe of a tab that was in the background")


## The room, where "Hosting" projects a red scene, with one node of every other class.
func _everything():
	var root = room({visible = false})
	var content = board()
	content.color = Color.RED
	var properties = {position = Vector3(0, 0, 2), light_energy = 2.0, content_size = Vector2i(64, 64)}
	put(ProjectorSpotLight.new(), "Hosting", root, properties).content_scene = load(save(content, "content"))
	put(ProjectorLight2D.new(), "Lamp", root, {content_scene = root.get_node("Hosting").content_scene})
	put(ProjectorDirectionalLight.new(), "Sun", root, {light_energy = 0.0})
	put(FilmGrainRect.new(), "Film", root)
	put(ScreenFocusController.new(), "Focus", root, {target = root.get_node("Wall")})
	put(ScreenFocusTransition.new(), "Transition", root)
	put(ScreenFocusStep.new(), "Step", put(ScreenFocusTour.new(), "Tour", root))
	put(ScreenFocusMarker.new(), "Marker", root, {editor_preview = false})
	return root


func _wiped_board():
	var root = board()
	put(ScreenFocusController.new(), "Focus", root, WIPE).target = root.get_node("Marker")
	return root
