extends "res://tests/support/test_case.gd"
## Seeded random operations. For a long run, pass `--operations=100000`, and `--seed=N` for another one.

const Monkey = preload("res://tests/robustness/monkey.gd")
const Memory = preload("res://tests/robustness/memory.gd")
const LONG_RUN = 100_000
const OPERATIONS_PER_FRAME = 10
const FRAMES_PER_REST = 15
const MOST_FRAMES_TO_SETTLE = 600
## The engine keeps a script once it is loaded, so this is loaded before the first count.
const CALLING_SCRIPT = preload("calling_scene.gd")
## Images that the engine holds on to: that of the film's mask, which the addon keeps until exit, and one of 32x24.
const ENGINE_OBJECTS = 2
## Godot 4.6 keeps up to 53 bytes for every Control that was freed, with or without the addon.
const ENGINE_BYTES_PER_OPERATION = 3
## Each extreme size is drawn once, and then cut to these, which keeps a software renderer quick.
const CHEAP = {content_size = Vector2i(32, 16), occlusion_resolution = 64, frame_resolution = 64}

var _headless = DisplayServer.get_name() == "headless"


func runs_in():
	return ["headless", "drawn"]


func test_leave_no_error_flood_or_leak_also_threaded():
	var operations = int(options.get("operations", 6000 if _headless else 450))
	var stage = add_screen(Vector2i(96, 64), {positional_shadow_atlas_size = 256})
	# Scene changes put things there.
	draw_window(true)
	add(Camera3D.new(), {position = Vector3(0, 0, 3)}, stage)
	add(MeshInstance3D.new(), {mesh = QuadMesh.new(), position = Vector3(0, 0, -2)}, stage)
	var monkey = Monkey.new(stage, int(options.get("seed", 1)))
	if not _headless:
		monkey.largest_area = 8192 * 64
	# A world makes its physics space, which is an object, on first use.
	for viewport in [stage, get_tree().root]:
		for world in [viewport.find_world_2d(), viewport.find_world_3d()]:
			world.get("space")
	# The first node to follow a target starts the runtime, which has three objects for the rest of the game.
	var first_node = add(ScreenFocusController.new(), {target = stage.get_child(-1)})
	await frames(2)
	first_node.free()
	await frames()
	var objects = await _count_objects(monkey, INF)

	var parts = 2 if operations >= LONG_RUN else 1
	var sizes = []
	for part in parts:
		await _operate(float(operations) / parts, monkey, stage)
		var left = await _count_objects(monkey, objects + ENGINE_OBJECTS) - objects
		check_between(left, -INF, ENGINE_OBJECTS, "the number of leaked objects")
		sizes.append(Vector3(OS.get_static_memory_usage() / 1e6, Memory.resident_bytes() / 1e6, left))
	if parts == 2:
		_check_growth(sizes, operations)
	check_equal(_never_run(monkey), [], "the operations that never ran")
	_excuse_refusals()


func _never_run(monkey):
	var call_backs = ["_call_back"] + (["_nested_call_back", "_free_at_once"] if _headless else [])
	return (Monkey.WEIGHTS.keys() + call_backs).filter(func(operation): return not operation in monkey.done)


## Call-backs come when fades and loads end, so a seed's course varies with the machine's speed.
## A run that has missed a rare operation goes on until it has had it.
func _operate(operations, monkey, stage):
	monkey.calls_back = true
	var least_frames = ceili(float(operations) / OPERATIONS_PER_FRAME)
	for frame in least_frames * 5:
		if frame >= least_frames and _never_run(monkey).is_empty():
			break
		for operation in OPERATIONS_PER_FRAME:
			monkey.operate()
		await _next_frame()
		if not _headless:
			_cheapen(monkey, stage)
		if frame % FRAMES_PER_REST == FRAMES_PER_REST - 1:
			await _rest(monkey)
		_excuse_refusals()
		if not check_equal(engine_log.peek(), [], "the log after %d frames" % frame):
			break


## Caches and allocators grow at first, so the run's last half is measured.
func _check_growth(sizes, operations):
	print("The engine's and the process's megabytes, and the objects left, halfway and at the end: ", sizes)
	var allowed = maxf(0.5, operations / 2.0 * ENGINE_BYTES_PER_OPERATION / 1e6)
	check_between(sizes[1].x - sizes[0].x, -INF, allowed, "the growth of the engine's memory, in MB,")
	check_between(sizes[1].y - sizes[0].y, -INF, 8.0, "the growth of the process, in MB,")


## Late signals and abandoned loads outlast their nodes, so this waits a while for the count to fall to `expected`.
## Coroutines are objects too, so all counts are asked for by one function.
func _count_objects(monkey, expected):
	for frame in MOST_FRAMES_TO_SETTLE:
		monkey.free_all()
		_clear_fonts()
		# A debug engine keeps the last events that it was given, so each count follows one.
		Input.parse_input_event(InputEventAction.new())
		await frames()
		if frame >= 2 and _objects() <= expected:
			break
	return _objects()


## Without the shaders and meshes that the addon keeps until exit.
func _objects():
	var kept = ClassDB.class_call_static("LimelightKeptResources", "count")
	return Performance.get_monitor(Performance.OBJECT_COUNT) - kept


## The engine's fonts keep the lines that they last drew, and pictures of their glyphs for each size that has been used.
func _clear_fonts():
	var theme = ThemeDB.get_default_theme()
	for title in theme.get_font_list("RichTextLabel"):
		var font = theme.get_font(title, "RichTextLabel")
		font.get_rids().map(TextServerManager.get_primary_interface().font_clear_size_cache)
		# This forgets the lines.
		font.fallbacks = font.fallbacks


## Goes on from where a game's scripts run, and not from the middle of drawing.
func _next_frame():
	await frames()
	if not _headless:
		await get_tree().process_frame


## Left alone, the nodes must fall silent. A scene change may still end with one message.
func _rest(monkey):
	monkey.calls_back = false
	await _next_frame()
	var noisy_frames = 0
	while noisy_frames < 6:
		_excuse_refusals()
		await _next_frame()
		if engine_log.peek().is_empty():
			break
		noisy_frames += 1
	check(noisy_frames < 6, "a message is repeated on every frame: %s" % [engine_log.peek()])
	monkey.calls_back = true


func _excuse_refusals():
	for type in Monkey.OURS.keys() + ["FilmStock"]:
		excuse_logged(type + ": ")
	# The web counts on textures of 4,096 pixels only, which the extreme sizes outgrow.
	if OS.has_feature("web"):
		excuse_logged("don't fit into this device's largest texture")
	# The engine's advice on the cameras that the test itself moves.
	excuse_logged("Interpolated Camera3D triggered from outside physics process")
	excuse_logged("while a signal is being emitted")
	# New viewports and textures are asked about. With a render thread, the engine remarks on a run of such frames.
	for question in ["viewport_get_texture", "viewport_get_update_mode", "texture_2d_get"]:
		excuse_logged("Call to " + question)


func _cheapen(monkey, stage):
	for viewport in monkey.nodes_of("SubViewport") + [stage]:
		viewport.size = viewport.size.mini(200)
	for projector in monkey.nodes_of("Light3D") + monkey.nodes_of("ProjectorLight2D"):
		for property in CHEAP:
			projector.set(property, CHEAP[property])
