extends "res://tests/support/test_case.gd"
## A method that is called from a sub-thread process group either works or is refused with one message.

const CROWD = 24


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
	var goal = add(Node2D.new(), {position = Vector2(40, 90)}, screen)
	var marker = add(ScreenFocusMarker.new(), {}, goal)
	await _run_crowd(ScreenFocusMarker, screen, func(own): own.is_on_screen())
	check_logged("is_on_screen() is refused")
	goal.position.x = 200
	await frames(2)
	check_near(marker.get_screen_position(), goal.position, 1.0, "the place of a marker on the main thread")


func test_a_markers_properties_can_be_set():
	var screen = add_screen()
	var workers = await _run_crowd(ScreenFocusMarker, screen, func(own): own.offset += Vector2(2, 0))
	for worker in workers:
		var marker = worker.get_child(0)
		check(marker.offset.x > 0.0, "the offset was not set")
		check_near(marker.get_screen_position(), worker.position + marker.offset, 1.0, "the marker's place")


## Runs the errand for some frames on many nodes of this class at once, and returns their parents.
func _run_crowd(type, parent, errand):
	var workers = []
	for index in CROWD:
		var properties = {errand = errand, process_thread_group = Node.PROCESS_THREAD_GROUP_SUB_THREAD}
		workers.append(add(Worker.new(), properties.merged({position = Vector2(60 + index * 4, 90)}), parent))
		add(type.new(), {}, workers.back())
	await frames(6)
	for worker in workers:
		worker.process_mode = Node.PROCESS_MODE_DISABLED
	await frames(2)
	check(workers.any(func(worker): return worker.is_off_main_thread), "no errand ran on another thread")
	return workers
