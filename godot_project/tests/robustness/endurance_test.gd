extends "res://tests/support/test_case.gd"
## An hour of game time, in long steps. `--frames=216000` takes the steps of a game at 60 fps.

const Memory = preload("res://tests/robustness/memory.gd")
const HOUR = 3600.0
const KIB = 1024
const COUNTS = {
	objects = Performance.OBJECT_COUNT,
	resources = Performance.OBJECT_RESOURCE_COUNT,
	nodes = Performance.OBJECT_NODE_COUNT,
	orphans = Performance.OBJECT_ORPHAN_NODE_COUNT,
}

var _headless = DisplayServer.get_name() == "headless"
var _sleep = OS.low_processor_usage_mode_sleep_usec
var _target
var _film
var _tour
var _transition


func runs_in():
	return ["headless", "drawn"]


func before():
	OS.low_processor_usage_mode_sleep_usec = 1
	var screen = add_screen(Vector2i(64, 48), {positional_shadow_atlas_size = 256})
	add(Camera3D.new(), {position = Vector3(0, 0, 3)}, screen)
	add(MeshInstance3D.new(), {mesh = QuadMesh.new(), position = Vector3(0, 0, -1)}, screen)
	var card = add(SubViewport.new(), {size = Vector2i(48, 48), disable_3d = true})
	add(ColorRect.new(), {size = Vector2(48, 48)}, card)
	_film = add(FilmGrainRect.new(), {stock = FilmStock.built_in("worn_print")}, card)
	for backend in [ProjectorSpotLight.BACKEND_AUTO, ProjectorSpotLight.BACKEND_DIRECT]:
		var properties = {source_viewport = card, backend = backend, beam_enabled = true, occlusion_resolution = 64}
		add(ProjectorSpotLight.new(), properties.merged({frame_resolution = 64}), screen)
	_target = add(Node2D.new(), {}, screen)
	for effect in ScreenFocusController.EFFECT_NONE:
		var focus = add(ScreenFocusController.new(), {effect = effect, target = _target, fade_duration = 0.02}, screen)
		focus.fade_finished.connect(focus.toggle)
		focus.toggle()
	add(ScreenFocusMarker.new(), {show_distance = true, distance_pixels_per_meter = 1e3}, _target)
	_tour = add(ScreenFocusTour.new(), {}, screen)
	[_target, null].map(_tour.add_step)
	_tour.start()
	# Blocking input takes a Control for each cover, and the engine keeps a few bytes for each that is freed.
	var quiet = {duration = 0.0, pause_while_covered = false, block_input = false}
	_transition = add(ScreenFocusTransition.new(), quiet, screen)
	await frames(3)


func after():
	OS.low_processor_usage_mode_sleep_usec = _sleep
	for focus in find_children("*", "ScreenFocusController", true, false):
		focus.fade_finished.disconnect(focus.toggle)


func test_memory_and_objects_are_flat_over_an_hour():
	var step = HOUR / int(options.get("frames", 3600 if _headless else 48))
	# Twice, since a coroutine holds one more object from its second wait on.
	await _play(HOUR / 6.0, step)
	await _play(HOUR / 6.0, step)
	var start = _measure()
	await _play(HOUR, step)
	var end = _measure()
	for count in COUNTS:
		check_equal(end[count] - start[count], 0, "the growth in %s" % count)
	check_between(end.engine - start.engine, -INF, 64 * KIB, "the growth of the engine's memory")
	check_between(end.video - start.video, -INF, 64 * KIB, "the growth of video memory")
	# A software renderer's caches would drown out the library's own heap.
	if _headless:
		check_between(end.process - start.process, -INF, 256 * KIB, "the growth of the process")


func _play(seconds, step):
	var end = _film.film_time + seconds
	while _film.film_time < end:
		Engine.time_scale *= step / get_process_delta_time()
		_target.position = Vector2(32, 24) + Vector2.from_angle(_film.film_time) * 30.0
		_tour.call("next" if _tour.get_step_index() == 0 else "back")
		_transition.call("reveal" if _transition.get_coverage() > 0.0 else "cover")
		await get_tree().process_frame
	# Each measurement finds them in the same state: the tour has its target in view, and no shader is warming up.
	_target.position = Vector2(32, 24)
	_tour.back()
	_transition.reveal()
	await _film.warm_up([])
	await frames(7)


func _measure():
	var measures = {
		engine = OS.get_static_memory_usage(),
		video = Performance.get_monitor(Performance.RENDER_VIDEO_MEM_USED),
		process = Memory.resident_bytes(),
	}
	for count in COUNTS:
		measures[count] = Performance.get_monitor(COUNTS[count])
	return measures
