extends "demo_case.gd"
## The menu and every demo on a phone, upright and on its side, and at a pixel density of 3.

const SmallScreen = preload("res://demos/common/small_screen.gd")
const PHONES = [[Vector2i(390, 844), 1], [Vector2i(844, 300), 1], [Vector2i(390, 844), 3], [Vector2i(844, 300), 3]]
## What has to be in view in each demo.
const SUBJECTS = {
	landscape = "Balloon",
	film = "Balloon",
	tutorial = "Balloon",
	level_change = "Balloon",
	markers = "Robot",
	courtyard = "Light",
	vault = "Slate",
	valley = "Sails",
}

var _usual_size


func runs_in():
	return ["headless"]


func before():
	_usual_size = get_tree().root.size


func after():
	super()
	get_tree().remove_meta(SmallScreen.DENSITY)
	get_tree().root.size = _usual_size
	get_tree().root.content_scale_size = SmallScreen.USUAL_SIZE


func test_text_can_be_read_every_control_can_be_touched_and_the_subject_is_in_view():
	for phone in PHONES:
		get_tree().set_meta(SmallScreen.DENSITY, phone[1])
		get_tree().root.size = phone[0] * phone[1]
		for demo in ["menu"] + KEYS.keys():
			var scene = await open(demo)
			await frames(4)
			var what = "%s on %s" % [demo, phone]
			check_equal(get_viewport().get_visible_rect().size, Vector2(phone[0]), what + ": the size in points")
			_check_controls(scene, what)
			_check_subject(scene, demo, what)


func test_the_keys_hide_no_panel_balloon_or_message_on_a_low_screen():
	await _turn_to(Vector2i(844, 390))
	var scene = await open("film")
	await frames(4)
	var exit = scene.find_children("*", "Button", true, false).filter(func(key): return key.text == "Esc")[0]
	check(not exit.get_global_rect().intersects(scene.get_node("Screen/Panel").get_global_rect()), "Esc is on the panel")
	scene = await open("level_change")
	var balloon = scene.get_node("Scenery/Balloon")
	var bar = scene.get_node("Overlay/Bar")
	balloon.position.y = 1000
	await frames(4)
	check(balloon.get_global_transform_with_canvas().origin.y < bar.position.y - 40, "the keys hide the basket")
	check(scene.get_node("%Transition").layer > scene.get_node("Overlay").layer, "the keys are over the loading screen")


func test_a_phone_that_is_turned_upright_still_shows_the_projector_and_the_stars_names():
	for demo in ["cinema", "crosshair"]:
		await _turn_to(Vector2i(844, 390))
		var scene = await open(demo)
		await _turn_to(Vector2i(390, 844))
		var screen = get_viewport().get_visible_rect()
		if demo == "cinema":
			var far_side = scene.get_node("Machine").to_global(Vector3(0.5, 0, 0.5))
			var camera = get_viewport().get_camera_3d()
			await until(func(): return screen.has_point(camera.unproject_position(far_side)), "the projector showed")
		for label in scene.find_children("*", "Label"):
			var text = label.get_global_transform() * Rect2(Vector2.ZERO, label.get_minimum_size())
			check(screen.encloses(text), "%s is at %s" % [label.text, text])


func test_the_menu_comes_back_scrolled_as_it_was_left():
	await _turn_to(Vector2i(844, 390))
	var menu = await open("menu")
	await frames(2)
	menu.get_node("Scroll").scroll_vertical = 230
	await frames(2)
	await hand.tap(Vector2(300, 200))
	await until(func(): return not current_path() in [MENU, ""], "a demo opened")
	await skip_tours()
	await press(KEY_ESCAPE)
	await until(func(): return current_path() == MENU, "the menu came back")
	await frames(4)
	check_equal(get_tree().current_scene.get_node("Scroll").scroll_vertical, 230, "the scroll")
	get_tree().remove_meta(get_tree().current_scene.SCROLLED_TO)


func test_a_slider_moves_sideways_and_leaves_an_upward_swipe_to_the_panel():
	await _turn_to(Vector2i(390, 844))
	var scene = await open("film")
	var slider = scene.get_node("%Sliders").get_child(0).get_node("Slider")
	var scroll = scene.get_node("Screen/Panel/Scroll")
	await frames(2)
	scroll.ensure_control_visible(slider)
	await frames(2)
	var start = slider.get_global_rect().get_center()
	await hand.swipe(start, start + Vector2(60, 4))
	check_between(slider.ratio, 0.7, 0.95, "the slider after a sideways swipe")
	var ratio = slider.ratio
	var scrolled = scroll.scroll_vertical
	# A ScrollContainer follows a finger only where the engine knows of a touchscreen.
	Input.emulate_touch_from_mouse = true
	await hand.swipe(start, start + Vector2(4, -60))
	Input.emulate_touch_from_mouse = false
	check_equal(slider.ratio, ratio, "the slider after an upward swipe")
	check(scroll.scroll_vertical > scrolled, "the panel did not scroll")


func _turn_to(size):
	get_tree().set_meta(SmallScreen.DENSITY, 1)
	get_tree().root.size = size
	await frames(4)


func _check_controls(scene, what):
	var screen = get_viewport().get_visible_rect()
	for control in scene.find_children("*", "Control", true, false):
		if not control.is_visible_in_tree() or control.get_viewport() != get_viewport():
			continue
		var area = control.get_global_rect()
		if control is Label or control is Button:
			check(control.get_theme_font_size("font_size") >= 13, "%s: %s has small text" % [what, control.name])
		if control is BaseButton or control is Slider:
			check(minf(area.size.x, area.size.y) >= 44.0, "%s: %s is %s" % [what, control.name, area.size])
			var is_reached = area.position.x >= 0 and area.end.x <= screen.end.x
			check(is_reached and (_scrolls(control) or screen.encloses(area)), "%s: %s is at %s" % [what, control.name, area])


func _scrolls(node):
	return node != null and (node is ScrollContainer or _scrolls(node.get_parent()))


func _check_subject(scene, demo, what):
	var camera = get_viewport().get_camera_3d()
	var points = []
	if demo == "cinema":
		points = [-3.4, 3.4].map(func(x): return scene.get_node("Hall/Screen").to_global(Vector3(x, 0, 0)))
	elif demo == "focus_3d":
		points = [Vector3(-3.6, 0, 0), Vector3(3.6, 0, 0)]
	elif demo in SUBJECTS:
		var subject = scene.find_child(SUBJECTS[demo])
		points = [subject.global_position if subject is Node3D else subject.get_global_transform_with_canvas().origin]
	var view = scene.get_node("%Picture").get_rect() if demo == "film" else get_viewport().get_visible_rect()
	for point in points:
		var place = camera.unproject_position(point) if point is Vector3 else point
		check(view.has_point(place), "%s: its subject is at %s" % [what, place])
