extends "res://tests/support/test_case.gd"
## A method that is called from a sub-thread process group either works or is refused with one message.


## Does its errand on each frame, on a thread of the engine's pool.
class Worker:
	extends Node2D
	var errand
	var is_off_main_thread = false

	func _process(_delta):
		is_off_main_thread = is_off_main_thread or OS.get_thread_caller_id() != OS.get_main_thread_id()
		errand.call(get_child(0))


func runs_in():
	return ["headless", "drawn"]


func before():
	if not OS.has_feature("threads"):
		skip("this engine has no threads")


func test_a_markers_place_is_refused_once_and_other_markers_go_on():
	var screen = add_screen()
	# Away from the crowd, whose icons would push this one aside.
	var goal = add(Node2D.new(), {position = Vector2(40, 150)}, screen)
	var marker = add(ScreenFocusMarker.new(), {}, goal)
	await _run_crowd("ScreenFocusMarker", screen, func(own): own.is_on_screen())
	check_logged("is_on_screen() is refused")
	goal.position.x = 200
	await frames(2)
	check_near(marker.get_screen_position(), goal.position, 1.0, "the place of a marker on the main thread")


func test_a_markers_properties_can_be_set():
	var screen = add_screen()
	var workers = await _run_crowd("ScreenFocusMarker", screen, func(own): own.offset += Vector2(2, 0))
	for worker in workers:
		var marker = worker.get_child(0)
		check(marker.offset.x > 0.0, "the offset was not set")
		check_near(marker.get_screen_position(), worker.position + marker.offset, 1.0, "the marker's place")


func test_a_film_can_be_cued_and_changed():
	var errand = func(film):
		film.cue(FilmGrainRect.EVENT_SPLICE)
		film.stock = FilmStock.built_in("noir")
		film.seed += 1
		await film.warm_up([])
	for worker in await _run_crowd("FilmGrainRect", add_screen(Vector2i(48, 48)), errand, 4):
		check(worker.get_child(0).seed > 1, "the film was not changed")
	check_logged("FilmGrainRect: warm_up() is refused")


func test_a_projector_can_be_changed_and_gives_its_content():
	var root = ColorRect.new()
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	var errand = func(light):
		light.content_size = Vector2i(16, 16)
		light.content_scene = scene
		light.source_texture = PlaceholderTexture2D.new()
		light.refresh()
		light.is_updated_in_place()
		if light.get_content():
			light.get_content().color = Color.RED
	for type in ["ProjectorLight2D", "ProjectorSpotLight"].filter(ClassDB.class_exists):
		for worker in await _run_crowd(type, add_screen(Vector2i(48, 48)), errand, 4):
			check_equal(worker.get_child(0).get_content().color, Color.RED, "the content of a " + type)
		check_logged(type + ": is_updated_in_place() is refused")


func test_a_controller_fades_and_refuses_to_look_for_its_target():
	var errand = func(focus):
		focus.target_path = ^".."
		focus.get_target_uv()
		focus.hold_scene_change()
		focus.release_scene_change()
		focus.fade_to(0.25, 0.0)
	for worker in await _run_crowd("ScreenFocusController", add_screen(Vector2i(48, 48)), errand, 4):
		check_equal([worker.get_child(0).intensity, worker.get_child(0).target], [0.25, worker], "the intensity and target")
	check_logged("ScreenFocusController: get_target_uv() is refused")


func test_a_transition_covers_and_its_caller_resumes():
	var resumed = {}
	var errand = func(transition):
		if not transition.has_meta("has_begun"):
			transition.set_meta("has_begun", true)
			transition.pause_while_covered = false
			transition.duration = 0.0
			await transition.cover()
			resumed[transition] = transition.get_coverage()
	await _run_crowd("ScreenFocusTransition", add_screen(Vector2i(48, 48)), errand, 4)
	check_equal(resumed.values(), [1.0, 1.0, 1.0, 1.0], "the coverage that each caller found")


func test_a_tour_starts_and_refuses_new_steps():
	var ends = []
	var errand = func(tour):
		tour.add_step(null)
		tour.next()
		ends.append.call_deferred(await tour.start())
	await _run_crowd("ScreenFocusTour", add_screen(Vector2i(48, 48)), errand, 4)
	check(not ends.is_empty(), "no tour finished")
	check_logged("ScreenFocusTour: add_step() is refused")


## Runs the errand for some frames on many nodes of this class at once, and returns their parents.
func _run_crowd(type, parent, errand, count = 24):
	var workers = []
	for index in count:
		var properties = {errand = errand, process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD}
		workers.append(add(Worker.new(), properties.merged({position = Vector2(60 + index * 4, 90)}), parent))
		add(ClassDB.instantiate(type), {}, workers.back())
	await frames(6)
	for worker in workers:
		worker.process_mode = Node.PROCESS_MODE_DISABLED
	await frames(2)
	check(workers.any(func(worker): return worker.is_off_main_thread), "no errand ran on another thread")
	return workers
