extends Node
## The base of every test script. Each `test_` method runs on a new instance under the root, which is
## freed with its children afterwards. An engine message that the test did not expect fails it.

const Make = preload("res://tests/support/make.gd")
## How long `comes_true()` waits.
const PATIENCE_MSEC = 20000

var engine_log
## The `--key=value` arguments of the run.
var options = {}
var failures = []
var checks = 0
## Why the test is skipped, if it is.
var skipped = ""
## Whether this is the test's second run, in Arabic.
var is_right_to_left = false
## The files that are removed when the test ends.
var scratch_files = []


func _notification(what):
	if what == NOTIFICATION_PREDELETE:
		for path in scratch_files:
			DirAccess.remove_absolute(path)


## Any of "headless", "drawn", "editor" and "physical_units".
func runs_in():
	return ["drawn"]


## Whether each test runs a second time, in a right-to-left locale.
func runs_right_to_left_too():
	return false


func before():
	pass


func after():
	pass


## Counts the test as skipped, such as on a renderer where it does not apply. Return after calling it.
func skip(reason = "it does not apply here"):
	skipped = reason


## Skips the test in an engine that was built without this class. Return if it is true.
func lacks(type):
	if not ClassDB.class_exists(type):
		skip("this engine has no " + type)
	return not ClassDB.class_exists(type)


func engine_is_at_least(major, minor):
	return Engine.get_version_info().hex >= major << 16 | minor << 8


func is_mobile_before_4_6():
	return renderer() == "mobile" and not engine_is_at_least(4, 6)


func check(condition, what):
	checks += 1
	if not condition:
		failures.append(what)
	return condition


func check_equal(actual, expected, what):
	return check(actual == expected, "%s is %s, not %s" % [what, actual, expected])


## For numbers, vectors and colours.
func check_near(actual, expected, tolerance, what):
	var gap = actual - expected
	if gap is Color:
		gap = Vector4(gap.r, gap.g, gap.b, gap.a)
	var distance = absf(gap) if gap is float or gap is int else gap.length()
	return check(distance <= tolerance, "%s is %s, not within %s of %s" % [what, actual, tolerance, expected])


func check_between(actual, low, high, what):
	return check(actual >= low and actual <= high, "%s is %s, not from %s to %s" % [what, actual, low, high])


## Checks that exactly one message containing `part` has been logged, and returns it.
func check_logged(part):
	var messages = excuse_logged(part)
	check_equal(messages.size(), 1, 'the number of messages with "%s"' % part)
	return "".join(messages)


## Takes the messages containing `part` out of the log, and tells whoever reads the output so.
func excuse_logged(part):
	var messages = engine_log.take(part)
	for message in messages:
		print("EXPECTED: ", message.get_slice("\n", 0))
	return messages


## "forward_plus", "mobile" or "gl_compatibility".
func renderer():
	return RenderingServer.get_current_rendering_method()


## Adds `node` with these properties, and returns it.
func add(node, properties = {}, parent = self):
	for property in properties:
		if not property in node:
			failures.append("%s has no %s" % [node.get_class(), property])
		node.set(property, properties[property])
	parent.add_child(node)
	# A right-to-left layout mirrors a Control as it enters the tree.
	if is_right_to_left and node is Control and not parent is Container:
		node.position = properties.get("position", Vector2.ZERO)
	return node


## Whether the main window is drawn. Even empty, it costs a software renderer more than most tests' screens do.
func draw_window(is_drawn):
	var mode = RenderingServer.VIEWPORT_UPDATE_WHEN_VISIBLE if is_drawn else RenderingServer.VIEWPORT_UPDATE_DISABLED
	RenderingServer.viewport_set_update_mode(get_tree().root.get_viewport_rid(), mode)


## A viewport that draws on every frame and has a 3D world of its own. It stands in for the window until the test ends.
func add_screen(size = Vector2i(320, 180), properties = {}):
	draw_window(false)
	var defaults = {size = size, own_world_3d = true, render_target_update_mode = SubViewport.UPDATE_ALWAYS}
	return add(SubViewport.new(), defaults.merged(properties, true))


## Waits until `count` more frames are drawn; headless or in the editor, until they are processed.
func frames(count = 1):
	for frame in count:
		if DisplayServer.get_name() == "headless" or Engine.is_editor_hint():
			await get_tree().process_frame
		else:
			await RenderingServer.frame_post_draw


## Waits until `condition` holds, and returns false if it never does.
func comes_true(condition):
	var deadline = Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			return false
		await frames()
	return true


## Waits until `condition` holds, and fails the test if it never does.
func until(condition, what):
	return check(await comes_true(condition), "gave up waiting for this: " + what)


## Writes a file that is removed when the test ends, and returns its path.
func write_file(file_name, text):
	var path = "user://%d_%s" % [Time.get_ticks_usec(), file_name]
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	scratch_files.append(path)
	return path


## The number of 2D draw calls in the viewport's last frame.
func canvas_draw_calls(viewport):
	return viewport.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)


## The viewport's picture after `count` more frames.
func capture(viewport, count = 1):
	await frames(count)
	return viewport.get_texture().get_image()
