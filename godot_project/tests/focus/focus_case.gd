extends "res://tests/support/test_case.gd"
## Finds a red marker and a blue crosshair in rendered pictures, on black.

const Hand = preload("res://tests/support/hand.gd")
const REACH = 22


func add_backdrop(viewport, color = Color.BLACK):
	var layer = add(CanvasLayer.new(), {layer = -100}, viewport)
	return add(ColorRect.new(), {color = color, size = Vector2(9000, 9000), mouse_filter = 2}, layer)


func add_marker(parent, position, half_side = 4.0):
	var corners = [Vector2(-1, -1), Vector2(1, -1), Vector2(1, 1), Vector2(-1, 1)].map(func(at): return at * half_side)
	return add(Polygon2D.new(), {polygon = corners, color = Color.RED, position = position}, parent)


func add_marker_3d(parent, position):
	var material = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = Color.RED
	var mesh = SphereMesh.new()
	mesh.radius = 0.15
	mesh.height = 0.3
	mesh.material = material
	return add(MeshInstance3D.new(), {mesh = mesh, position = position}, parent)


func add_camera_3d(parent, properties = {}):
	var environment = Environment.new()
	environment.background_mode = Environment.BG_COLOR
	return add(Camera3D.new(), properties.merged({environment = environment, position = Vector3(0, 0, 5)}), parent)


func add_focus(parent, properties = {}):
	return add(ScreenFocusController.new(), properties, parent)


## The gap keeps the lines off the marker.
func add_crosshair(parent, target, properties = {}):
	var look = {crosshair_color = Color.BLUE, crosshair_glow = 0, crosshair_thickness = 12, crosshair_gap = 90}
	return add_focus(parent, properties.merged({target = target}).merged(look))


## Where the lines cross, judged at the edges of `area`.
func find_crosshair(image, area = Rect2i()):
	if not area.has_area():
		area = Rect2i(Vector2i.ZERO, image.get_size())
	var top = centroid(image, Rect2i(area.position, Vector2i(area.size.x, 1)), 2)
	var left = centroid(image, Rect2i(area.position, Vector2i(1, area.size.y)), 2)
	return Vector2(top.x, left.y)


func centroid(image, area, channel):
	var total = 0.0
	var moment = Vector2.ZERO
	area = area.intersection(Rect2i(Vector2i.ZERO, image.get_size()))
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var weight = image.get_pixel(x, y)[channel]
			total += weight
			moment += Vector2(x + 0.5, y + 0.5) * weight
	return moment / total


func find_marker_near(image, point):
	return centroid(image, Rect2i(Vector2i(point) - Vector2i.ONE * REACH, Vector2i.ONE * 2 * REACH), 0)


## Checks each of the next frames, and returns how far the marker travelled.
func check_locked(viewport, what, count = 1, area = Rect2i()):
	var travelled = 0.0
	var last = null
	for frame in count:
		var image = await capture(viewport)
		var crosshair = find_crosshair(image, area)
		var marker = find_marker_near(image, crosshair)
		if not check_near(crosshair, marker, 1.0, "%s, frame %d: the crosshair" % [what, frame]):
			break
		travelled += 0.0 if last == null else marker.distance_to(last)
		last = marker
	return travelled


func add_panel(parent, area, color = Color.WHITE):
	return add(ColorRect.new(), {color = color, position = area.position, size = area.size}, parent)


## A spotlight whose light is exactly its target.
func add_spotlight(parent, target, properties = {}):
	var look = {spotlight_padding = 0, spotlight_softness = 0, spotlight_corner_radius = 0}
	return add_focus(
		parent, properties.merged({effect = ScreenFocusController.EFFECT_SPOTLIGHT, target = target}).merged(look)
	)


## The box around the pixels whose `channel` is nearly full.
func bright_box(image, channel = 0):
	var rgba = image.duplicate()
	rgba.convert(Image.FORMAT_RGBA8)
	var bytes = rgba.get_data()
	for index in range(0, bytes.size(), 4):
		bytes[index + 3] = 255 if bytes[index + channel] > 200 else 0
	return Rect2(
		Image.create_from_data(rgba.get_width(), rgba.get_height(), false, Image.FORMAT_RGBA8, bytes).get_used_rect()
	)


func check_rect(actual, expected, what, tolerance = 1.01):
	var gap = (actual.position - expected.position).abs().max((actual.end - expected.end).abs())
	return check(maxf(gap.x, gap.y) <= tolerance, "%s is %s, not %s" % [what, actual, expected])


func flat_texture(size, color):
	var image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)


## Calls `step` with the frame's number, from `_process` or `_physics_process`.
func drive(step, physics = false):
	var driver = Driver.new()
	driver.step = step
	driver.physics = physics
	return add(driver)


class Driver:
	extends Node

	var step
	var physics
	var count = 0

	func _process(_delta):
		if not physics:
			_advance()

	func _physics_process(_delta):
		if physics:
			_advance()

	func _advance():
		count += 1
		step.call(count)
