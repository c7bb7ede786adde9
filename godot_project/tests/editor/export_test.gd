extends "res://tests/editor/editor_case.gd"


func test_the_export_dialog_names_what_a_web_preset_lacks():
	var dialog = find_all("ProjectExportDialog")[0]
	await _choose("Export...", find_all("PopupMenu").filter(func(menu): return menu.name == "Project"))
	await _choose("Web", find_all("MenuButton", dialog).map(func(button): return button.get_popup()))
	var labels = find_all("Label", dialog) + find_all("RichTextLabel", dialog)
	var said = "".join(labels.filter(func(label): return label.is_visible_in_tree()).map(func(label): return label.text))
	check("Limelight: Variant > Extensions Support is off" in said, "the dialog does not name the option: " + said)
	dialog.hide()


func _choose(text, menus):
	for menu in menus:
		for index in range(menu.item_count).filter(func(item): return menu.get_item_text(item) == text):
			menu.id_pressed.emit(menu.get_item_id(index))
			menu.index_pressed.emit(index)
	await frames(2)
