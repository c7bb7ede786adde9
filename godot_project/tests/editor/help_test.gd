extends "res://tests/editor/editor_case.gd"


func test_every_member_has_help_text():
	# An editor with no help cache yet leaves out the texts of all extensions until it reads the cache.
	GDExtensionManager.extensions_reloaded.emit()
	for type in NODES + ["FilmStock"]:
		editor.get_script_editor().goto_help("class_name:Object")
		await frames(2)
		editor.get_script_editor().goto_help("class_name:" + type)
		await frames(2)
		var page = find_all("EditorHelp").filter(func(help): return help.name == type)[0]
		var lines = Array(find_all("RichTextLabel", page)[0].get_parsed_text().split("\n", false))
		lines = lines.map(func(line): return line.strip_edges()).filter(func(line): return not line.is_empty())
		for index in lines.size():
			check(not "no description" in lines[index], "%s has no text for %s" % [type, lines[index - 1]])
			check(not "_limelight" in lines[index], "%s shows %s" % [type, lines[index]])
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			var index = lines.find_custom(func(line): return constant + "\u00a0=" in line)
			check(index > 0 and lines[index + 1].ends_with("."), "%s has no text" % constant)
		var text = "\n".join(lines).replace("\u00a0", " ")
		# By name, since trimmed engines load this script too.
		var as_type = ClassDB.instantiate("RegEx")
		for title in ClassDB.class_get_enum_list(type, true):
			# The page runs a table's cells together, as in "Blendblend[default: 0]".
			as_type.compile("%s[a-z_]+\\[default|event:.%s" % [title, title])
			check("enum %s:" % title in text, "%s does not list %s" % [type, title])
			check(as_type.search(text) != null, "%s.%s is the type of no member" % [type, title])
	editor.set_main_screen_editor("2D")


func test_only_the_nodes_and_the_stock_are_public():
	var ours = Array(ClassDB.get_class_list()).filter(
		func(type): return ClassDB.class_get_api_type(type) in [ClassDB.API_EXTENSION, ClassDB.API_EDITOR_EXTENSION]
	)
	var offered = await _offered_for("")
	for type in ours:
		check_equal(type in offered, type in NODES + ["FilmStock"], "whether %s is offered" % type)


func test_the_create_dialog_finds_the_nodes_by_what_they_are_for():
	GDExtensionManager.extensions_reloaded.emit()
	# Opening a page waits for the help to be made.
	editor.get_script_editor().goto_help("class_name:Object")
	await frames(2)
	editor.set_main_screen_editor("2D")
	var wanted = {tutorial = "ScreenFocusTour", waypoint = "ScreenFocusMarker", gobo = "ProjectorSpotLight"}
	for word in wanted:
		var offered = await _offered_for(word)
		check(wanted[word] in offered, '"%s" does not find %s' % [word, wanted[word]])
		check(not "FilmStock" in offered, '"%s" finds everything' % word)


## The classes that the Create dialog lists for this search.
func _offered_for(search):
	editor.popup_create_dialog(func(_type): pass, "Object")
	await frames()
	var dialog = find_all("CreateDialog").filter(func(window): return window.visible).pop_back()
	for box in find_all("LineEdit", dialog):
		box.text = search
		box.text_changed.emit(search)
	await frames()
	var offered = []
	for tree in find_all("Tree", dialog):
		var row = tree.get_root()
		while row:
			offered.append(row.get_text(0).get_slice(" ", 0))
			row = row.get_next_in_tree()
	dialog.get_cancel_button().pressed.emit()
	await frames(2)
	return offered
