extends "res://tests/focus/transition_case.gd"
## Loading in the background and under cover, its progress, and the loading screen.

var loader = GatedLoader.new()


func before():
	super()
	ResourceLoader.add_resource_format_loader(loader)


func after():
	await super()
	ResourceLoader.remove_resource_format_loader(loader)


## A scene whose load does not end until the loader's gate is opened.
func gated_scene():
	return scene_file("Gated", "", '[ext_resource type="Resource" path="%s" id="2"]\n' % write_file("slow.gated", ""))


func loading_scene():
	var screen = Control.new()
	screen.name = "Loading"
	add(ProgressBar.new(), {name = "Progress", value = 77.0}, screen).owner = screen
	var scene = PackedScene.new()
	scene.pack(screen)
	screen.free()
	return scene


func loading_screen():
	return get_tree().root.find_child("Loading", true, false)


func test_frames_go_on_while_a_scene_loads_and_progress_rises_to_one():
	if OS.has_feature("nothreads"):
		return skip("no threads")
	add_level()
	var focus = add_wipe()
	var progress = record(focus.scene_load_progress)
	focus.change_scene(gated_scene(), "", 100.0)
	await until(func(): return loader.has_begun, "the load began")
	check(focus.intensity < 1.0, "the load waited for the cover")
	await frames(SETTLE)
	check(progress.size() > 0 and progress[-1] < 1.0, "the progress of an unfinished load is %s" % [progress])
	loader.gate.post()
	await until(func(): return progress[-1] == 1.0, "the progress reached 1")
	check(range(1, progress.size()).all(func(at): return progress[at] > progress[at - 1]), "it fell: %s" % [progress])


func test_with_no_threads_it_loads_under_cover():
	add_level()
	var focus = add_wipe(self, {load_in_background = OS.has_feature("nothreads")})
	var progress = record(focus.scene_load_progress)
	loader.gate.post()
	loader.on_load = func(): heard.append([focus.intensity, OS.get_thread_caller_id() == OS.get_main_thread_id()])
	focus.change_scene(gated_scene())
	check_equal([await result_of(focus), scene_name()], [OK, "Gated"], "the result and the scene")
	check_equal([heard, progress], [[[1.0, true]], [0.0, 1.0]], "the cover and thread of the load, and the progress")
	loader.on_load = null


func test_an_abandoned_load_is_not_kept():
	if OS.has_feature("nothreads"):
		return skip("no threads")
	var focus = add_wipe()
	var path = gated_scene()
	focus.change_scene(path)
	await until(func(): return loader.has_begun, "the load began")
	focus.free()
	loader.gate.post()
	var is_forgotten = func(): return ResourceLoader.load_threaded_get_status(path) == 0
	await until(is_forgotten, "the engine forgot the load")


func test_quitting_in_the_middle_of_a_change_is_silent():
	if not OS.has_feature("editor"):
		return skip("it starts a second engine")
	var output = run_game("quit_while_loading.gd")
	check("quitting" in output and not "ERROR" in output and not "WARNING" in output, "the game printed: " + output)


func test_the_loading_screen_shows_the_progress_of_a_long_load():
	if OS.has_feature("nothreads"):
		return skip("no threads")
	var focus = add_wipe(add_level(), {loading_scene = loading_scene(), loading_delay = 0.05, pause_while_covered = true})
	var progress = record(focus.scene_load_progress)
	focus.change_scene(gated_scene())
	if await until(func(): return loading_screen() != null, "the loading screen showed"):
		var bar = loading_screen().get_node("Progress")
		check_equal([focus.intensity, bar.can_process()], [1.0, true], "the cover, and whether the screen runs")
		check_near(bar.ratio, progress[-1], 0.01, "the bar")
		bar.value_changed.connect(heard.append)
	loader.gate.post()
	check_equal(await result_of(focus), OK, "the result")
	check_equal([heard.slice(-1), loading_screen() == null], [[100.0], true], "the bar's end, and whether it has gone")


func test_the_loading_screen_shows_only_for_a_wait_and_goes_if_the_change_does():
	var focus = add_wipe(self, {loading_scene = loading_scene(), loading_delay = 0.0})
	get_tree().node_added.connect(func(node): heard.append(String(node.name)))
	focus.change_scene_to_packed(load(NEXT_SCENE))
	await result_of(focus)
	check(not "Loading" in heard, "it showed with no wait")
	focus.change_scene_to_packed(load(NEXT_SCENE))
	focus.hold_scene_change()
	await until(func(): return loading_screen() != null, "it showed for a hold")
	focus.fade_to(0.0)
	await frames(2)
	check_equal(loading_screen(), null, "the screen after the change is called off")


func test_an_empty_loading_scene_gets_one_message():
	var focus = add_wipe(self, {loading_scene = PackedScene.new(), loading_delay = 0.0})
	focus.change_scene_to_packed(load(NEXT_SCENE), "", 0.0)
	focus.hold_scene_change()
	await frames(10)
	focus.release_scene_change()
	check_equal(await result_of(focus), OK, "the result")
	check_logged("loading_scene can't be instantiated")


class GatedLoader:
	extends ResourceFormatLoader

	var gate = Semaphore.new()
	var has_begun = false
	var on_load

	func _get_recognized_extensions():
		return PackedStringArray(["gated"])

	func _handles_type(type):
		return type == &"Resource"

	func _load(_path, _original_path, _use_sub_threads, _cache_mode):
		has_begun = true
		if on_load:
			on_load.call()
		gate.wait()
		return Resource.new()
