extends "res://bench/benchmark.gd"
## The processor time of the projectors' own work in a frame, without the engine's drawing.

const COUNTS: Array[int] = [10, 1000]
const ROUNDS: int = 8
## A hidden light dozes after this many frames.
const DOZING_FRAMES: int = 130
## It then works on one frame in this many, so a round is that long.
const DOZING_ROUND: int = 64

var _screen: SubViewport
var _started: int = 0
var _spent: int = 0


func run() -> void:
	_screen = add_screen(Vector2i(64, 64))
	# Its camera still keeps the lights awake.
	_screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	_screen.add_child(Camera3D.new())
	var card := SubViewport.new()
	card.size = Vector2i(8, 8)
	add_child(card)
	var slide := ColorRect.new()
	var scene := PackedScene.new()
	scene.pack(slide)
	slide.free()

	var direct: int = ProjectorSpotLight.BACKEND_DIRECT
	var hosting: Dictionary = {content_scene = scene, content_size = card.size}
	var cases: Dictionary[String, Array] = {
		"Hidden, a scene each": ["ProjectorSpotLight", hosting.merged({visible = false})],
		"2D, hidden, a scene each": ["ProjectorLight2D", hosting.merged({visible = false})],
		"Out of view, a scene each": ["ProjectorSpotLight", hosting.merged({position = Vector3(0, 0, 100)})],
		"Direct, in view, one source": ["ProjectorSpotLight", {source_viewport = card, backend = direct}],
		"2D, out of view, a scene each": ["ProjectorLight2D", hosting.merged({position = Vector2(900, 0)})],
		"2D, in view, one source": ["ProjectorLight2D", {source_viewport = card}],
	}
	if RenderingServer.get_current_rendering_method() != "gl_compatibility":
		cases["In view, one source"] = ["ProjectorSpotLight", {source_viewport = card, frame_resolution = 64}]
	var rows: Array[Array] = []
	for title: String in cases:
		var times: Array[float] = []
		for count: int in COUNTS:
			times.append(await _microseconds_each(count, cases[title][0], cases[title][1]))
		rows.append([title, times[0], times[1], times[1] / times[0]])
	print_rows("Processor time for each light", ["", "µs, of 10", "µs, of 1,000", "1,000 ÷ 10"], rows)


## Handlers run in the order in which they were connected, so ours stand on either side of the lights'.
func _microseconds_each(count: int, type: StringName, properties: Dictionary) -> float:
	var hooks: Array[Signal] = [get_tree().process_frame, RenderingServer.frame_pre_draw]
	var group := Node.new()
	for index: int in count:
		var light: Node = ClassDB.instantiate(type)
		for property: String in properties:
			light.set(property, properties[property])
		group.add_child(light)
	for hook: Signal in hooks:
		hook.connect(_start)
	_screen.add_child(group)
	for hook: Signal in hooks:
		hook.connect(_stop)
	var least: float = INF
	var is_shown: bool = properties.get("visible", true)
	var frames: int = 1 if is_shown else DOZING_ROUND
	await draw_frames(WARM_UP_FRAMES if is_shown else DOZING_FRAMES)
	for _round: int in ROUNDS:
		_spent = 0
		await draw_frames(frames)
		least = minf(least, float(_spent) / frames)
	for hook: Signal in hooks:
		hook.disconnect(_start)
		hook.disconnect(_stop)
	group.free()
	return least / count


func _start() -> void:
	_started = Time.get_ticks_usec()


func _stop() -> void:
	_spent += Time.get_ticks_usec() - _started
