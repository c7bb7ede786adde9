extends "res://tests/support/test_case.gd"
## Runs the code blocks of the READMEs and docs/. `--docs=PATH` is the repository's root.

const READMES = ["README.md", "addons/limelight/README.md"]
const FRAMES = 4


func runs_in():
	return ["headless", "drawn"]


func test_every_script_runs_silently():
	var snippets = _snippets("gdscript")
	check(not snippets.is_empty(), "the docs have no GDScript")
	for snippet in snippets:
		var before_it = get_tree().root.get_children()
		await _run(snippet)
		for node in get_tree().root.get_children():
			if not node in before_it:
				node.queue_free()
		get_tree().paused = false
		Engine.time_scale = 1.0
		FilmGrainRect.set_reduced_motion(false)
		await frames(2)
		check_equal(engine_log.take(), [], "the log of %s" % snippet.place)


func test_every_shader_compiles():
	var snippets = _snippets("glsl|gdshader").filter(func(snippet): return snippet.code.begins_with("shader_type"))
	for snippet in snippets:
		var shader = Shader.new()
		shader.code = snippet.code
		shader.get_shader_uniform_list()
		check_equal(engine_log.take(), [], "the log of %s" % snippet.place)


func _run(snippet):
	var script = GDScript.new()
	script.source_code = snippet.code
	if not check_equal(script.reload(), OK, "compiling %s" % snippet.place):
		return
	if check(ClassDB.is_parent_class(script.get_instance_base_type(), "Node"), "%s extends no node" % snippet.place):
		get_tree().root.add_child(script.new())
		await frames(FRAMES)


func _snippets(languages):
	var folder = options.get("docs", ProjectSettings.globalize_path("res://").path_join(".."))
	var pages = Array(DirAccess.get_files_at(folder.path_join("docs"))).filter(func(file): return file.ends_with(".md"))
	var block = RegEx.create_from_string("(?ms)^([ \\t]*)```(?:%s)\\s*?\\n(.*?)^\\1```" % languages)
	var snippets = []
	for page in READMES + pages.map(func(file): return "docs/" + file):
		var text = FileAccess.get_file_as_string(folder.path_join(page))
		check(not text.is_empty(), "%s is missing" % page)
		for found in block.search_all(text):
			var line = text.count("\n", 0, found.get_end(1) + 1) + 1
			snippets.append({place = "%s:%d" % [page, line], code = found.get_string(2).dedent()})
	return snippets
