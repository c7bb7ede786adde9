extends SceneTree
## Runs every bench/*_bench.gd whose name contains FILTER, and prints Markdown.
## Usage: godot -s bench/run.gd -- [FILTER]

const Benchmark = preload("res://bench/benchmark.gd")


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var filter: String = "" if arguments.is_empty() else arguments[0]
	var files: Array = Array(DirAccess.get_files_at("res://bench")).filter(
		func(file: String) -> bool: return file.ends_with("_bench.gd") and (filter.is_empty() or filter in file)
	)
	if files.is_empty() or DisplayServer.get_name() == "headless":
		printerr('No benchmark matches "%s".' % filter if files.is_empty() else "Benchmarks need a display.")
		quit(1)
		return

	await process_frame
	# Benchmarks draw into viewports of their own, and draw each frame themselves without presenting it.
	root.size = Vector2i(64, 64)
	await process_frame
	RenderingServer.render_loop_enabled = false

	print("## %s on %s\n" % [RenderingServer.get_current_rendering_method(), RenderingServer.get_video_adapter_name()])
	print(
		"Godot %s; %s, %d threads.\n"
		% [Engine.get_version_info().string, OS.get_processor_name(), OS.get_processor_count()]
	)
	for file: String in files:
		var benchmark: Benchmark = load("res://bench".path_join(file)).new()
		root.add_child(benchmark)
		@warning_ignore("redundant_await")
		await benchmark.run()
		benchmark.queue_free()
		await process_frame
		await process_frame
	# Godot can hang at exit while shaders are queued to compile, so this waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	quit()
