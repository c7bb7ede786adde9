extends "demo_case.gd"
## A software Vulkan driver takes long to compile the 3D demos' materials, so most of them are drawn only
## on Compatibility. Pass --demos=all to draw every demo on any renderer.

const SIZE = Vector2i(320, 180)
## Where the stone room's text falls, clear of the flames.
const TEXT_AREA = Rect2i(116, 84, 88, 32)
## The least and the greatest share of each demo's pixels that the addon's nodes change.
const SHARES = {
	courtyard = [0.3, 0.5],
	film = [0.2, 0.36],
	crosshair = [0.01, 0.03],
	landscape = [0.015, 0.04],
	tutorial = [0.5, 1.0],
	cinema = [0.4, 0.7],
	focus_3d = [0.18, 0.36],
	markers = [0.006, 0.02],
}
const SLOW_DEMOS = ["cinema", "focus_3d", "markers"]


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


func test_the_menu_draws_a_picture():
	_check_colors("menu", await capture(_show("menu"), 2))


## With time held still, only the addon's nodes can make the two pictures differ.
func test_each_other_demo_shows_its_effect():
	for demo in SHARES:
		if demo in SLOW_DEMOS and not _draws_all():
			continue
		Engine.time_scale = 0.0
		var screen = _show(demo)
		screen.get_child(0).get_node("Overlay").hide()
		var with_effect = await capture(screen, 3)
		# A tour fades in by the real time.
		if demo == "tutorial":
			await get_tree().create_timer(1.0, true, false, true).timeout
			with_effect = await capture(screen)
		for node in screen.find_children("*", "", true, false):
			_turn_off(node)
		var without = await capture(screen, 3)
		_check_colors(demo, with_effect)
		var share = _changed_pixels(with_effect, without, Rect2i(Vector2i.ZERO, SIZE), 0.03) / float(SIZE.x * SIZE.y)
		check_between(share, SHARES[demo][0], SHARES[demo][1], "the share of %s that its effect changes" % demo)
		screen.queue_free()


## Stops the demo's scripts, and frees the addon's nodes.
func _turn_off(node):
	if node.get_script():
		node.set_process(false)
		node.set_physics_process(false)
	var type = node.get_class()
	if type.begins_with("Projector") or type.begins_with("ScreenFocus") or type == "FilmGrainRect":
		node.queue_free()


func _check_colors(demo, picture):
	var colors = {}
	for y in range(0, SIZE.y, 4):
		for x in range(0, SIZE.x, 4):
			colors[picture.get_pixel(x, y).to_rgba32() & 0xf0f0f000] = true
	check(colors.size() > 40, "%s shows only %d colours" % [demo, colors.size()])


func _draws_all():
	return renderer() == "gl_compatibility" or options.get("demos") == "all"


func _show(demo):
	var screen = add_screen(SIZE, {size_2d_override = Vector2i(1280, 720), size_2d_override_stretch = true})
	screen.add_child(load(path_of(demo)).instantiate())
	return screen


func _tap(screen, key):
	await Hand.new(screen).tap_key(key)


func _changed_pixels(one, other, area = TEXT_AREA, threshold = 0.15):
	var count = 0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			count += int(absf(one.get_pixel(x, y).get_luminance() - other.get_pixel(x, y).get_luminance()) > threshold)
	return count
