extends "res://tests/focus/focus_case.gd"
## The real window, under each way to stretch it.

const PROPERTIES = [
	"size",
	"content_scale_size",
	"content_scale_mode",
	"content_scale_aspect",
	"content_scale_factor",
	"content_scale_stretch"
]

var window
var saved = {}


func before():
	window = get_tree().root
	for property in PROPERTIES:
		saved[property] = window.get(property)
	window.content_scale_size = Vector2i(300, 200)
	add_backdrop(self)
	add(Camera2D.new(), {position = Vector2(20, 10), zoom = Vector2(1.2, 1.2), rotation = 0.3, ignore_rotation = false})
	add_crosshair(self, add_marker(self, Vector2(35, -5), 3.0))


func after():
	for property in PROPERTIES:
		window.set(property, saved[property])
	await frames(2)


func test_every_stretch_mode_and_aspect_in_portrait_and_ultrawide():
	for size in [Vector2i(250, 420), Vector2i(560, 240)]:
		window.size = size
		await frames(2)
		check_equal(window.size, size, "the window's size")
		for mode in 3:
			for aspect in 5 if mode != Window.CONTENT_SCALE_MODE_DISABLED else 1:
				window.content_scale_mode = mode
				window.content_scale_aspect = aspect
				await check_locked(window, "%s, mode %d, aspect %d" % [size, mode, aspect])


func test_scale_factors_and_integer_scaling():
	window.size = Vector2i(640, 430)
	window.content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP
	for stretch in [Window.CONTENT_SCALE_STRETCH_FRACTIONAL, Window.CONTENT_SCALE_STRETCH_INTEGER]:
		for mode in 3:
			window.content_scale_stretch = stretch
			window.content_scale_mode = mode
			window.content_scale_factor = 1.35
			await check_locked(window, "stretch %d, mode %d" % [stretch, mode])


func test_a_window_that_is_being_resized():
	window.content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
	drive(func(frame): window.size = Vector2i(400 + frame * 17, 330 - frame * 11))
	check(await check_locked(window, "resizing", 5) > 5, "the marker moves")
