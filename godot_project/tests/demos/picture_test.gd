extends "demo_case.gd"
## A software Vulkan driver takes long to compile the 3D demos' materials, so most of them are drawn only
## on Compatibility. Pass --demos=all to draw every demo on any renderer.

const SIZE = Vector2i(320, 180)
## Where the stone room's text falls, clear of the flames.
const TEXT_AREA = Rect2i(116, 84, 88, 32)


func test_the_projected_text_changes_with_the_message_and_the_language():
	if renderer() == "mobile" and not _draws_all():
		return skip()
	var screen = _show("stone_room")
	var room = screen.get_child(0)
	var content = room.get_node("%Projector").get_content()
	var animations = content.get_node("AnimationPlayer")
	# With everything else held still, only the text can differ.
	content.get_node("Film").playing = false
	room.get_node("%Projector").beam_enabled = false
	for player in room.find_children("*", "AnimationPlayer", true, false):
		player.speed_scale = 0.0

	animations.seek(2.0, true)
	var first = await capture(screen, 3)
	check_equal(_changed_pixels(first, await capture(screen)), 0, "the change while nothing happens")
	await _tap(screen, KEY_2)
	animations.seek(2.0, true)
	var second = await capture(screen, 3)
	check_between(_changed_pixels(first, second), 100, 1500, "the change to the next message")
	await _tap(screen, KEY_L)
	check_between(_changed_pixels(second, await capture(screen, 3)), 100, 1500, "the change to Spanish")


func test_the_other_demos_draw_a_picture():
	var demos = ["menu", "courtyard", "film", "crosshair", "landscape", "tutorial"]
	for demo in demos + (["cinema", "focus_3d", "markers"] if _draws_all() else []):
		var screen = _show(demo)
		screen.get_child(0).get_node("Overlay").hide()
		var picture = await capture(screen, 2)
		var colors = {}
		for y in range(0, SIZE.y, 4):
			for x in range(0, SIZE.x, 4):
				colors[picture.get_pixel(x, y).to_rgba32() & 0xf0f0f000] = true
		check(colors.size() > 40, "%s shows only %d colours" % [demo, colors.size()])
		screen.queue_free()


func _draws_all():
	return renderer() == "gl_compatibility" or options.get("demos") == "all"


func _show(demo):
	var screen = add_screen(SIZE, {size_2d_override = Vector2i(1280, 720), size_2d_override_stretch = true})
	screen.add_child(load(path_of(demo)).instantiate())
	return screen


func _tap(screen, key):
	await Hand.new(screen).tap_key(key)


func _changed_pixels(one, other):
	var count = 0
	for y in range(TEXT_AREA.position.y, TEXT_AREA.end.y):
		for x in range(TEXT_AREA.position.x, TEXT_AREA.end.x):
			count += int(absf(one.get_pixel(x, y).get_luminance() - other.get_pixel(x, y).get_luminance()) > 0.15)
	return count
