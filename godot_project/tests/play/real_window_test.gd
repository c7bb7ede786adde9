extends "res://tests/play/game_case.gd"
## The small game under the X server's own keys and mouse, which xdotool works.

var _false_bindings = 0
var _bindings = ""


func before():
	if DisplayServer.get_name() != "X11":
		skip("xdotool needs X11")
	await super()


func _notification(_what):
	if _bindings:
		_false_bindings += int(Listener.bindings_text() != _bindings)


func xdotool(arguments):
	check_equal(OS.execute("xdotool", arguments.split(" ")), 0, "the result of xdotool " + arguments)
	await get_tree().create_timer(0.06).timeout
	await frames(2)


func point_at(place):
	var pixel = Vector2i(get_viewport().get_final_transform() * place) + get_window().position
	await xdotool("mousemove %d %d" % [pixel.x, pixel.y])


func focus_window():
	await point_at(Vector2(600, 100))
	await xdotool("windowfocus %d" % DisplayServer.window_get_native_handle(DisplayServer.WINDOW_HANDLE))


func click(control):
	await point_at(middle(control))
	for command in ["mousedown 1", "mousemove_relative 1 1", "mouseup 1"]:
		await xdotool(command)


func tap(key):
	await xdotool("keydown " + key)
	await xdotool("keyup " + key)


func test_a_tour_shows_a_mouse_that_was_captured_outside_the_window():
	await start()
	set_mouse(Input.MOUSE_MODE_VISIBLE)
	await focus_window()
	await xdotool("mousemove 1900 1000")
	# The tour then finds the mouse captured before the window has heard that it is inside, as when a game starts.
	await get_tree().physics_frame
	set_mouse(Input.MOUSE_MODE_CAPTURED)
	await frames(2)
	check_equal(Input.mouse_mode, Input.MOUSE_MODE_CONFINED, "the mouse while a step explains")
	tour.skip()
	await frames(2)
	set_mouse(Input.MOUSE_MODE_VISIBLE)
	await xdotool("mousemove 1900 1000")


func test_the_tutorial_and_a_door_work_under_real_input():
	await focus_window()
	_bindings = Listener.bindings_text()
	set_mouse(Input.MOUSE_MODE_CAPTURED)
	await start()
	game.take()
	await tap("d")
	await xdotool("mousemove 1 1")
	await click(part("Next"))
	check_equal([game.take(), tour.get_step_index()], [[], 1], "what the game got in the first step, and the step")
	check_equal(Input.mouse_mode, Input.MOUSE_MODE_CAPTURED, "the mouse once the player acts")

	await settle()
	await tap("Escape")
	check_equal([get_tree().paused, tour.get_step_index()], [true, 1], "the pause and the step after Escape")
	await click(level().resume)
	var first_level = level().get_instance_id()
	await xdotool("keydown d")
	await until(func(): return level() and level().get_instance_id() != first_level, "the door led on")
	await until(func(): return level().player.position.x > 0.0, "the held key walked on")
	await xdotool("keyup d")
	await until(func(): return wipe.get_coverage() == 0.0, "the wipe opened")
	check_equal([game.held, Input.is_anything_pressed()], [{}, false], "what is held")

	await settle()
	await click(level().shop)
	await settle()
	await click(part("Next"))
	await settle()
	await tap("space")
	check_equal([ends, _false_bindings], [[true], 0], "the ends, and how often the InputMap was false")
	_bindings = ""
	await xdotool("mousemove 1900 1000")
