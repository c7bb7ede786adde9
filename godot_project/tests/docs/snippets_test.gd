extends "res://tests/support/test_case.gd"
## Runs the code blocks of the READMEs and docs/.

const Manual = preload("manual.gd")
const SHIPPED = "res://addons/limelight/shaders/"
const FRAMES = 4


func runs_in():
	return ["headless", "drawn"]


func test_every_script_runs_silently():
	var snippets = _snippets("gdscript")
	check(not snippets.is_empty(), "the docs have no GDScript")
	for snippet in snippets:
		if lacks(snippet.code.get_slice("extends ", 1).get_slice("\n", 0)):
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


## Those in the docs, also inside a script's string, and those that ship.
func test_every_shader_compiles():
	var shaders = _snippets("glsl") + _snippets("gdshader")
	for snippet in _snippets("gdscript"):
		for part in snippet.code.split('"""'):
			shaders.append({place = snippet.place, code = part})
	shaders = shaders.filter(func(shader): return shader.code.strip_edges().begins_with("shader_type"))
	check(not shaders.is_empty(), "the docs have no shader")
	for file in Array(DirAccess.get_files_at(SHIPPED)).filter(func(title): return title.ends_with(".gdshader")):
		shaders.append({place = file, code = FileAccess.get_file_as_string(SHIPPED + file)})
	for snippet in shaders:
		var shader = Shader.new()
		# Only a shader that compiled to its end has this uniform.
		shader.code = snippet.code + "\nuniform float reached_the_end;\n"
		var uniforms = shader.get_shader_uniform_list().map(func(uniform): return uniform.name)
		check("reached_the_end" in uniforms, "%s does not compile" % snippet.place)
		check_equal(engine_log.take(), [], "the log of %s" % snippet.place)


func test_the_tutorials_hint_stays_centred_when_its_text_gets_shorter():
	var script = GDScript.new()
	script.source_code = _snippets("gdscript").filter(func(snippet): return "var steps" in snippet.code)[0].code
	script.reload()
	var tutorial = script.new()
	for text in ["A rather long piece of advice", "Go"]:
		tutorial.steps[add(Button.new(), {position = Vector2(200, 40)})] = text
	add(tutorial)
	await frames(2)
	tutorial.steps.keys()[0].pressed.emit()
	await frames(2)
	check_equal(tutorial.hint.size, tutorial.hint.get_minimum_size(), "the hint's size")
	tutorial.steps.keys()[1].pressed.emit()


func _run(snippet):
	var script = GDScript.new()
	script.source_code = snippet.code
	if not check_equal(script.reload(), OK, "compiling %s" % snippet.place):
		return
	if check(ClassDB.is_parent_class(script.get_instance_base_type(), "Node"), "%s extends no node" % snippet.place):
		get_tree().root.add_child(script.new())
		await frames(FRAMES)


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
