extends SceneTree
## Runs the tests that fit this process: headless, drawn, editor or physical_units.
## Usage: godot -s tests/run.gd -- [FILTER] [--key=value]
## A test runs if its name holds FILTER and the value of `--only`. `--except=A,B` leaves tests out.
## `--time-limit=SECONDS` is for each test, and 0 lifts it.

const Log = preload("res://tests/support/log.gd")
const TimeLimit = preload("res://tests/support/time_limit.gd")
## The slowest test takes about 20 seconds on a software renderer.
const SECONDS_FOR_A_TEST = 90
## Without it, an engine whose text server knows no right-to-left language would mirror nothing.
const FORCE_RTL = "internationalization/rendering/force_right_to_left_layout_direction"

var _log = Log.new()
var _time_limit
var _filter = ""
var _options = {}
var _passed = 0
var _failed = 0
var _skipped = 0


func _initialize():
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--"):
			_options[argument.get_slice("=", 0).trim_prefix("--")] = argument.substr(argument.find("=") + 1)
		else:
			_filter = argument
	_run.call_deferred()


func _run():
	await process_frame
	if Engine.is_editor_hint():
		await _editor_settled()
	_log.start(_options.get("log", ""))
	_time_limit = TimeLimit.new(float(_options.get("time-limit", SECONDS_FOR_A_TEST)))
	for path in _test_files("res://tests"):
		await _run_file(path)
	_time_limit.stop()
	await _sounds_let_go()
	_log.stop()
	print("%d passed, %d failed, %d skipped" % [_passed, _failed, _skipped])
	# Godot can hang at exit while shaders are queued to compile, so this waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	quit(1 if _failed > 0 else 0)


## The mixer keeps a stopped sound for a few more rounds on its own thread, which would count as a leak.
func _sounds_let_go():
	var deadline = Time.get_ticks_msec() + 3000
	var rounds = 0
	var last_wait = 0.0
	while rounds < 5 and Time.get_ticks_msec() < deadline:
		await process_frame
		if AudioServer.get_time_since_last_mix() < last_wait:
			rounds += 1
		last_wait = AudioServer.get_time_since_last_mix()


func _editor_settled():
	var files = Engine.get_singleton("EditorInterface").get_resource_filesystem()
	var quiet_frames = 0
	while quiet_frames < 20:
		quiet_frames = 0 if files.is_scanning() else quiet_frames + 1
		await process_frame


func _place():
	if Engine.is_editor_hint():
		return "editor"
	if ProjectSettings.get_setting("rendering/lights_and_shadows/use_physical_light_units"):
		return "physical_units"
	return "headless" if DisplayServer.get_name() == "headless" else "drawn"


func _test_files(folder):
	var paths = []
	for child in DirAccess.get_directories_at(folder):
		paths += _test_files(folder.path_join(child))
	for file in DirAccess.get_files_at(folder):
		if file.ends_with("_test.gd"):
			paths.append(folder.path_join(file))
	return paths


func _run_file(path):
	var prefix = path.trim_prefix("res://tests/").trim_suffix("_test.gd") + "/"
	if _filter and not (_filter in prefix + FileAccess.get_file_as_string(path) or _filter.begins_with(prefix)):
		return
	var script = load(path)
	if script == null or script.get_instance_base_type() != "Node" or not _log.peek().is_empty():
		_report(prefix, ["the script does not load"] + _log.take(), 0)
		return
	for method in script.get_script_method_list():
		var test_name = prefix + method.name.trim_prefix("test_")
		if method.name.begins_with("test_") and _is_chosen(test_name):
			var runs_again = await _run_test(script, method.name, test_name)
			if runs_again and _is_chosen(test_name + " in Arabic"):
				await _run_in_arabic(script, method.name, test_name + " in Arabic")


func _run_in_arabic(script, method, test_name):
	var locale = TranslationServer.get_locale()
	ProjectSettings.set_setting(FORCE_RTL, true)
	TranslationServer.set_locale("ar")
	await _run_test(script, method, test_name, true)
	ProjectSettings.set_setting(FORCE_RTL, false)
	TranslationServer.set_locale(locale)


func _is_chosen(test_name):
	var holds = func(part): return part.is_empty() or part in test_name
	var exceptions = Array(_options.get("except", "").split(",", false))
	return [_filter, _options.get("only", "")].all(holds) and not exceptions.any(holds)


## Returns whether it should run again, in a right-to-left locale.
func _run_test(script, method, test_name, is_right_to_left = false):
	var test = script.new()
	if not _place() in test.runs_in():
		test.free()
		return false
	var runs_again = test.runs_right_to_left_too()
	test.is_right_to_left = is_right_to_left
	var start = Time.get_ticks_msec()
	test.engine_log = _log
	test.options = _options
	var nodes_before = root.get_children()
	root.add_child(test)
	if not await _time_limit.run(test_name, _call_test.bind(test, method)):
		test.failures.append(_time_limit.fault())
		# It may have changed settings that the next test needs.
		test.after()
	if is_right_to_left:
		# A trimmed engine's windows say so, and are mirrored all the same.
		test.excuse_logged("Right-to-left layout is not supported by this text server")
	var faults = test.failures
	var skipped = test.skipped
	if test.checks == 0 and not skipped:
		faults.append("nothing was checked")
	paused = false
	Engine.time_scale = 1.0
	test.draw_window(true)
	test.queue_free()
	# Helpers of a freed node go one frame after it.
	await process_frame
	await process_frame
	faults += _log.take()
	for node in root.get_children():
		if not node in nodes_before:
			faults.append("%s was left in the tree" % node)
	if skipped and faults.is_empty():
		_skipped += 1
		print("SKIP %s: %s" % [test_name, skipped])
	else:
		_report(test_name, faults, Time.get_ticks_msec() - start)
	return runs_again


func _call_test(test, method):
	await test.before()
	if not test.skipped:
		await test.call(method)
	await test.after()


func _report(test_name, faults, milliseconds):
	if faults.is_empty():
		_passed += 1
		print("PASS %s (%d ms)" % [test_name, milliseconds])
	else:
		_failed += 1
		print("FAIL %s: %s" % [test_name, "; ".join(faults.slice(0, 6))])
