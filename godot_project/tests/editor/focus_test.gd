extends "res://tests/editor/editor_case.gd"

const FAR = Vector2(350, 250)


func test_previews_on_its_target_and_idles():
	var focus = await _open_focus({effect = ScreenFocusController.EFFECT_WIPE, intensity = 0.9})
	await until_canvas_is(FAR, Color.MAGENTA, "the wipe")
	check_equal(canvas_color(focus.target.position), Color.WHITE, "the hole")
	focus.target.position = FAR
	await until_canvas_is(FAR, Color.WHITE, "the hole to follow")
	await until_idle("an idle editor while the target is still")
	focus.editor_preview = false
	await until_canvas_is(Vector2(20, 20), Color.WHITE, "the preview to go")
	await until_idle("an idle editor")


func test_a_closed_wipe_covers_only_the_games_window_and_lets_input_through():
	var focus = await _open_focus({effect = ScreenFocusController.EFFECT_WIPE, layer = 128, block_input = true})
	await until_canvas_is(FAR, Color.MAGENTA, "the wipe")
	check(canvas_color(Vector2(-10, -10)) != Color.MAGENTA, "the wipe reaches past the game's window")
	var window = get_tree().root.get_texture().get_image()
	for dock in [editor.get_inspector(), scene_dock_tree(), editor.get_file_system_dock()]:
		check(window.get_pixelv(dock.get_global_rect().get_center()).s < 0.5, "the wipe covers %s" % dock.get_class())
	await select(focus)
	await click(find_all("CheckBox", field("editor_preview"))[0])
	check(not focus.editor_preview, "a click did not reach the inspector")


func test_a_transition_plays_once_on_request_and_leaves_the_scene_as_it_was():
	var root = board()
	put(ScreenFocusTransition.new(), "Transition", root, {color = Color.MAGENTA, duration = 1.0})
	await open(save(root, "board"))
	await select(scene.get_node("Transition"))
	check_equal(canvas_color(Vector2(5, 5)), Color.WHITE, "the board at first")
	inspector_button("Preview").pressed.emit()
	await until_canvas_is(Vector2(5, 5), Color.MAGENTA, "the wipe to close")
	await until_canvas_is(Vector2(5, 5), Color.WHITE, "the wipe to open")
	await until_idle("an idle editor")
	check(not get_tree().paused, "the editor is paused")


func test_a_selected_step_and_a_marker_preview_and_idle():
	var root = board()
	var tour = put(ScreenFocusTour.new(), "Tour", root, {shade_color = Color.MAGENTA, autostart = true})
	put(ScreenFocusStep.new(), "Step", tour, {target = root.get_node("Marker"), title = "Title"})
	var icon = GradientTexture2D.new()
	icon.gradient = Gradient.new()
	icon.gradient.colors = [Color.WHITE, Color.WHITE]
	put(ScreenFocusMarker.new(), "Pin", root.get_node("Marker"), {icon = icon, color = Color.BLUE})
	await open(save(root, "board"))
	await until_canvas_is(Vector2(100, 100), Color.BLUE, "the marker")
	check_equal(canvas_color(Vector2(395, 5)), Color.WHITE, "the board with no step selected")
	await select(scene.get_node("Tour/Step"))
	await until_canvas_is(Vector2(395, 5), Color.MAGENTA, "the step")
	await until_idle("an idle editor")
	await select(scene)
	await until_canvas_is(Vector2(395, 5), Color.WHITE, "the step to go")


func _open_focus(properties):
	var root = board()
	var defaults = {target = root.get_node("Marker"), wipe_color = Color.MAGENTA}
	put(ScreenFocusController.new(), "Focus", root, defaults.merged(properties))
	await open(save(root, "board"))
	return scene.get_node("Focus")
