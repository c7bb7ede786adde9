extends "res://tests/editor/editor_case.gd"
## What the Inspector and the Scene dock show about the nodes.


func test_fields_show_only_when_they_apply():
	await _open_all()
	var rules = {
		Light = [["refresh_mode", 1, "refresh_rate"], ["beam_enabled", true, "beam_density"]],
		Focus = [["effect", 2, "wipe_color"], ["wipe_shape", 3, "wipe_mask"], ["effect", 1, "blur_radius"]],
		Transition = [["shape", 3, "mask"]],
		Pin = [["show_distance", true, "distance_format"]],
	}
	for title in rules:
		await select(scene.get_node(NodePath(title)))
		for rule in rules[title]:
			check(field(rule[2]) == null, "%s is shown too soon" % rule[2])
			field(rule[0]).emit_changed(rule[0], rule[1])
			await until(func(): return field(rule[2]) != null, "the field " + rule[2])
		history().undo()
		await until(func(): return field(rules[title][-1][2]) == null, "Undo to hide a field")


func test_any_effect_offers_what_a_scene_change_uses():
	await _open_all()
	await select(scene.get_node("Focus"))
	for property in ["block_input", "pause_while_covered"]:
		check(field(property) != null, "%s is hidden" % property)


func test_warnings_name_the_fix_and_clear_once_it_is_made():
	await _open_all()
	var light = scene.get_node("Light")
	var card = light.get_node("Card")
	var film = scene.get_node("Film")
	var focus = scene.get_node("Focus")
	for node in [light, film, focus]:
		check_equal(_warning(node), "", "the first warning on %s" % node.name)
	card.reparent(scene)
	film.mouse_filter = Control.MOUSE_FILTER_STOP
	focus.effect = ScreenFocusController.EFFECT_WIPE
	focus.wipe_shape = ScreenFocusController.WIPE_MASK
	var step = scene.get_node("Tour/Step")
	var pin = scene.get_node("Pin")
	step.advance_action = &"nonsense"
	pin.min_distance = 9.0
	pin.max_distance = 5.0
	var fixes = {light: "Source Viewport", film: "Filter to Ignore", focus: "Assign Wipe Mask"}
	fixes.merge({step: "Input Map", pin: "Set Min Distance", scene.get_node("Sun"): "Source"})
	for node in fixes:
		await until(func(): return fixes[node] in _warning(node), "a warning with " + fixes[node])
	light.source_viewport = card
	step.advance_action = &"ui_accept"
	pin.max_distance = 0.0
	scene.get_node("Sun").use_preset(ProjectorDirectionalLight.PATTERN_CLOUDS)
	film.mouse_filter = Control.MOUSE_FILTER_IGNORE
	focus.wipe_mask = editor.get_editor_theme().get_icon("GuiRadioChecked", "EditorIcons")
	for node in fixes:
		await until(func(): return _warning(node).is_empty(), "the warning on %s to clear" % node.name)


func test_each_node_has_an_icon_of_its_own():
	await _open_all()
	for type in NODES:
		var node = find_all(type, scene)[0]
		var file = _row(node).get_icon(0).resource_path.get_file()
		check_equal(file, node.get_class().to_snake_case() + ".svg", "the icon")


func test_every_number_has_a_range_or_a_menu():
	var hints = [PROPERTY_HINT_RANGE, PROPERTY_HINT_ENUM, PROPERTY_HINT_LAYERS_3D_RENDER, PROPERTY_HINT_LAYERS_3D_PHYSICS]
	for type in NODES + ["FilmStock"]:
		for property in ClassDB.class_get_property_list(type, true):
			if property.type in [TYPE_INT, TYPE_FLOAT] and property.name != "seed":
				check(property.hint in hints, "%s has no range" % property.name)


func _open_all():
	var root = room({editor_preview = false})
	put(ProjectorDirectionalLight.new(), "Sun", root, {editor_preview = false})
	put(ProjectorLight2D.new(), "Lamp", root, {editor_preview = false})
	put(FilmGrainRect.new(), "Film", root, {editor_preview = false})
	put(ScreenFocusController.new(), "Focus", root, {editor_preview = false})
	put(ScreenFocusTransition.new(), "Transition", root)
	put(ScreenFocusStep.new(), "Step", put(ScreenFocusTour.new(), "Tour", root))
	put(ScreenFocusMarker.new(), "Pin", root, {editor_preview = false})
	await open(save(root, "all"))
	editor.set_main_screen_editor("2D")


func _row(node):
	var row = scene_dock_tree().get_root()
	while row.get_text(0) != node.name:
		row = row.get_next_in_tree()
	return row


func _warning(node):
	var row = _row(node)
	var tips = range(row.get_button_count(0)).map(func(index): return row.get_button_tooltip_text(0, index))
	var warning = "".join(tips.filter(func(tip): return "warning" in tip))
	return " ".join(warning.replace("\n", " ").split(" ", false))
