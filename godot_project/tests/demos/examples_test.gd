extends "res://tests/support/test_case.gd"

const EXAMPLES = "res://examples/"


func runs_in():
	return ["headless"]


func test_each_example_needs_only_its_own_folder():
	for folder in _folders():
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() in ["tscn", "tres", "gd"]:
				var paths = Array(FileAccess.get_file_as_string(folder + file).split("res://")).slice(1)
				var outside = paths.filter(func(path): return not ("res://" + path).begins_with(folder))
				check(outside.is_empty(), "%s refers to a file outside its folder" % (folder + file))


func test_each_example_plays_one_of_our_nodes_with_no_warning():
	for folder in _folders():
		get_tree().change_scene_to_file(folder + folder.get_slice("/", 3) + ".tscn")
		await frames(10)
		var nodes = get_tree().current_scene.find_children("*", "", true, false)
		var ours = nodes.filter(func(node): return node.has_method("get_setup_warnings"))
		check(not ours.is_empty(), "%s has none of our nodes" % folder)
		for node in ours:
			check_equal(Array(node.get_setup_warnings()), [], "the warnings of %s in %s" % [node.name, folder])
	get_tree().unload_current_scene()


func _folders():
	return Array(DirAccess.get_directories_at(EXAMPLES)).map(func(title): return EXAMPLES + title + "/")
