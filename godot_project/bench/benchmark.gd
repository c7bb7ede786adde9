extends Node
## The base of every benchmark: times whole frames, and prints them as ratios to baselines.

## A batch draws frames for at least this long, which makes the wait for the GPU at its end small.
const BATCH_SECONDS: float = 0.25
## Frames that are drawn between building a case and timing it.
const WARM_UP_FRAMES: int = 2
const FEWEST_ROUNDS: int = 4
const MOST_ROUNDS: int = 15
const MICROSECOND_ROUNDS: int = 15
## Frames that a node gets for its first work, before its processor time is taken.
const SETTLING_FRAMES: int = 40

var _frame_start: int = 0
## Whether the engine has drawn a frame by itself since the last call of `_draw_frame`.
var _engine_has_drawn: bool = false


func _enter_tree() -> void:
	get_tree().process_frame.connect(func() -> void: _frame_start = Time.get_ticks_usec())
	RenderingServer.frame_post_draw.connect(func() -> void: _engine_has_drawn = true)


## Override this: build a scene, `await measure()` and `print_table()`.
func run() -> void:
	pass


## A viewport that draws on every frame.
func add_screen(size: Vector2i) -> SubViewport:
	var screen := SubViewport.new()
	screen.size = size
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	add_child(screen)
	return screen


## The milliseconds that a frame of each case takes. A case is a Callable that returns a new Node,
## which is a child of `parent` while it is timed. The cases take turns, so that a change in the
## machine's speed reaches them all, for as many rounds as fit in `seconds`.
func measure(parent: Node, cases: Dictionary[String, Callable], seconds: float = 15.0) -> Dictionary[String, float]:
	var samples: Dictionary[String, Array] = {}
	var start: float = now()
	for rounds: int in range(1, MOST_ROUNDS + 1):
		for title: String in cases:
			var node: Node = cases[title].call()
			parent.add_child(node)
			samples.get_or_add(title, []).append(await _time_batch())
			node.free()
		if rounds >= FEWEST_ROUNDS and (now() - start) / rounds * (rounds + 1) > seconds:
			break
	var times: Dictionary[String, float] = {}
	for title: String in samples:
		times[title] = _lower_quartile(samples[title])
	return times


## One row for each case: its time, and its ratio to each of the cases named in `baselines`.
func print_table(title: String, times: Dictionary[String, float], baselines: Array[String]) -> void:
	var rows: Array[Array] = []
	for case: String in times:
		var ratios: Array = baselines.map(func(baseline: String) -> float: return times[case] / times[baseline])
		rows.append([case, times[case]] + ratios)
	print_rows(title, ["", "ms"] + baselines.map(func(baseline: String) -> String: return "÷ " + baseline), rows)


## Any other table. Floats get three significant digits or more.
func print_rows(title: String, header: Array, rows: Array[Array]) -> void:
	print("### %s\n" % title)
	var rule: Array = ["---"] + header.slice(1).map(func(_cell: Variant) -> String: return "--:")
	for row: Array in [header, rule] + rows:
		print("| %s |" % " | ".join(row.map(_cell_text)))
	print("")


## Processes and draws `count` frames, and returns when the GPU has finished them.
func draw_frames(count: int) -> void:
	for frame: int in count:
		await _draw_frame()
	_wait_for_gpu()


func draw_until(awaited: Signal) -> void:
	var emissions: Array = []
	awaited.connect(emissions.append.bind(true))
	while emissions.is_empty():
		await draw_frames(1)


## From a frame's first handler to its last before drawing. A whole frame varies by more than ten nodes take.
func microseconds_before_drawing(frames: int) -> float:
	return _lower_quartile(await _times_before_drawing(frames))


## The processor time that a frame of each case takes before it is drawn. Cases are as in `measure`. Each round is a
## mean over `frames`, so that work which is done only on some frames counts too.
func measure_microseconds(parent: Node, cases: Dictionary[String, Callable], frames: int) -> Dictionary[String, float]:
	var samples: Dictionary[String, Array] = {}
	for _round: int in MICROSECOND_ROUNDS:
		for title: String in cases:
			var node: Node = cases[title].call()
			parent.add_child(node)
			await draw_frames(SETTLING_FRAMES)
			samples.get_or_add(title, []).append(_undisturbed_mean(await _times_before_drawing(frames)))
			node.free()
	var times: Dictionary[String, float] = {}
	for title: String in samples:
		times[title] = _lower_quartile(samples[title])
	return times


## In seconds.
func now() -> float:
	return Time.get_ticks_usec() / 1e6


## Not the median, since disturbances only add time: the driver still compiles during a first round.
func _lower_quartile(values: Array) -> float:
	values.sort()
	return values[(values.size() - 1) >> 2]


## Leaves out the frames in which another program had the processor, which are longer by far.
func _undisturbed_mean(microseconds: Array[int]) -> float:
	var longest: float = _lower_quartile(microseconds) * 4.0 + 200.0
	var kept: Array[int] = microseconds.filter(func(time: int) -> bool: return time <= longest)
	return float(kept.reduce(func(sum: int, time: int) -> int: return sum + time)) / kept.size()


func _times_before_drawing(frames: int) -> Array[int]:
	var times: Array[int] = []
	var stop: Callable = func() -> void: times.append(Time.get_ticks_usec() - _frame_start)
	RenderingServer.frame_pre_draw.connect(stop)
	await draw_frames(frames)
	RenderingServer.frame_pre_draw.disconnect(stop)
	return times


func _time_batch() -> float:
	await draw_frames(WARM_UP_FRAMES)
	var start: float = now()
	var count: int = 0
	while now() - start < BATCH_SECONDS:
		await _draw_frame()
		count += 1
	_wait_for_gpu()
	return (now() - start) * 1000.0 / count


func _draw_frame() -> void:
	await get_tree().process_frame
	# That signal comes before `_process`. A timer comes after it, as a real frame's drawing does.
	await get_tree().create_timer(0.0).timeout
	# While buffers wait to be freed, the engine draws even with its loop off. That frame must not be paid for twice.
	if not _engine_has_drawn:
		RenderingServer.force_draw(false)
	_engine_has_drawn = false


## The small root viewport is drawn last, so reading it waits for everything else.
func _wait_for_gpu() -> void:
	get_tree().root.get_texture().get_image()


func _cell_text(cell: Variant) -> String:
	if cell is float:
		return ("%.3f" if absf(cell) < 1.0 else "%.2f") % cell
	return str(cell)
