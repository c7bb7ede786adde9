extends "res://tests/support/test_case.gd"
## Runs the code blocks of the READMEs and docs/.

const Game = preload("game.gd")
const Manual = preload("manual.gd")
const SHIPPED = "res://addons/limelight/shaders/"
const FRAMES = 4


func runs_in():
	return ["headless", "drawn"]


func test_every_script_runs_silently_and_each_of_its_functions_returns_twice():
	var snippets = _snippets("gdscript")
	check(not snippets.is_empty(), "the docs have no GDScript")
	for snippet in snippets:
		if lacks(snippet.code.get_slice("extends ", 1).get_slice("\n", 0)):
			continue
		if "VideoStream" in snippet.code and lacks("VideoStreamTheora"):
			continue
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


## Those in the docs, and those that ship.
func test_every_shader_compiles():
	var shaders = _snippets("glsl") + _snippets("gdshader")
	check(not shaders.is_empty(), "the docs have no shader")
	for file in Array(DirAccess.get_files_at(SHIPPED)).filter(func(title): return title.ends_with(".gdshader")):
		shaders.append({place = file, code = FileAccess.get_file_as_string(SHIPPED + file)})
	for snippet in shaders:
		# Only Forward+ has volumetric fog.
		if "shader_type fog" in snippet.code and renderer() != "forward_plus":
			continue
		var shader = Shader.new()
		# Only a shader that compiled to its end has this uniform.
		shader.code = snippet.code + "\nuniform float reached_the_end;\n"
		var uniforms = shader.get_shader_uniform_list().map(func(uniform): return uniform.name)
		check("reached_the_end" in uniforms, "%s does not compile" % snippet.place)
		check_equal(engine_log.take(), [], "the log of %s" % snippet.place)


func test_every_link_leads_to_a_page_and_its_heading():
	if not DirAccess.dir_exists_absolute(Manual.root(options).path_join("docs/images")):
		return skip("this copy of the manual has no pictures")
	var pages = Manual.pages(options)
	for page in pages:
		for part in pages[page].split("](").slice(1):
			var link = part.get_slice(")", 0)
			var file = link.get_slice("#", 0)
			var path = Manual.root(options).path_join(page.get_base_dir().path_join(file) if file else page)
			if not link.begins_with("https:") and check(FileAccess.file_exists(path), page + " links to " + link):
				check(not "#" in link or link.get_slice("#", 1) in _anchors(path), page + " links to " + link)


func _anchors(path):
	var headings = Array(FileAccess.get_file_as_string(path).split("\n")).filter(func(line): return line.begins_with("#"))
	return headings.map(func(line): return line.lstrip("#").strip_edges().to_lower().replace(",", "").replace(" ", "-"))


func _run(snippet):
	var script = GDScript.new()
	script.source_code = Game.with_our_files(snippet.code)
	if not check_equal(script.reload(), OK, "compiling %s" % snippet.place):
		return
	var node = script.new()
	Game.set_up(node, snippet.code)
	get_tree().root.add_child(node)
	await frames(FRAMES)
	for method in script.get_script_method_list().filter(func(entry): return entry.name != "_ready"):
		for is_first_call in [true, false]:
			var arguments = method.args.map(Game.argument.bind(node, is_first_call))
			check(await _returns(node, method.name, arguments), "%s: %s() never returns" % [snippet.place, method.name])


func _returns(node, method, arguments):
	var results = []
	var run = func(): results.append(await node.callv(method, arguments))
	run.call()
	var deadline = Time.get_ticks_msec() + PATIENCE_MSEC
	while results.is_empty() and Time.get_ticks_msec() < deadline:
		await frames()
		Game.play(node)
	await frames(2)
	return not results.is_empty()


func _snippets(language):
	var snippets = []
	var pages = Manual.pages(options)
	for page in pages:
		# Prose and code take turns.
		var parts = pages[page].split("```")
		for index in range(1, parts.size(), 2):
			if parts[index].get_slice("\n", 0) == language:
				var code = parts[index].trim_prefix(language).dedent()
				snippets.append({place = "%s, block %d" % [page, ceili(index / 2.0)], code = code})
	return snippets
