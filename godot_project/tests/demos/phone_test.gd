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
