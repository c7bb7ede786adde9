extends "res://tests/focus/focus_case.gd"
## What ScreenFocusTransition draws.

const MIDDLE = Vector2(96, 54)

var screen
var transition


func before():
	screen = add_screen(Vector2i(192, 108))
	transition = add(ScreenFocusTransition.new(), {easing_curve = Tween.TRANS_LINEAR, duration = 0.2}, screen)


func after():
	transition.free()
	await frames(2)


## The picture of a wipe that has all but stopped, at about this coverage.
func picture_at(coverage):
	transition.duration = 0.0
	await transition.reveal()
	# A new fade starts from where the last one is.
	transition.duration = 0.6
	transition.cover()
	while transition.get_coverage() < coverage:
		await get_tree().process_frame
	transition.duration = 3000.0
	transition.cover()
	return await capture(screen, 2)


func test_the_iris_closes_on_the_middle_or_on_the_target():
	add_backdrop(screen, Color.WHITE)
	check_equal(bright_box(await capture(screen, 2)).size, Vector2(192, 108), "what shows at first")
	var hole = bright_box(await picture_at(0.65))
	check_near(hole.get_center(), MIDDLE, 1.0, "the hole's middle")
	check(hole.has_area() and absf(hole.size.x - hole.size.y) <= 1.0, "the hole is %s" % hole)
	transition.target = add(Node2D.new(), {position = Vector2(60, 50)}, screen)
	check_near(bright_box(await picture_at(0.75)).get_center(), Vector2(60, 50), 1.0, "the hole on a target")


func test_it_closes_on_a_3d_characters_body_and_in_first_person_on_the_middle():
	var camera = add_camera_3d(screen)
	add_backdrop(screen, Color.WHITE)
	var character = add(Node3D.new(), {position = Vector3(1, -1.5, 0)}, screen)
	var body = add(MeshInstance3D.new(), {mesh = CapsuleMesh.new(), position = Vector3.UP}, character)
	transition.target = character
	var expected = camera.unproject_position(body.global_position)
	check_near(bright_box(await picture_at(0.75)).get_center(), expected, 3.0, "the hole on the body")
	camera.reparent(character)
	camera.position = Vector3(0, 1.6, 0)
	var controller = add_focus(screen, {effect = ScreenFocusController.EFFECT_WIPE, intensity = 0.0})
	for target in [character, camera]:
		transition.target = target
		controller.target = target
		check_near(bright_box(await picture_at(0.65)).get_center(), MIDDLE, 1.0, "the hole on " + target.get_class())
		check_near(controller.get_target_uv(), Vector2(0.5, 0.5), 0.001, "the controller's target")


func test_every_shape_is_drawn_in_whole_game_pixels():
	add_backdrop(screen, Color.WHITE)
	transition.pixel_size = 6
	transition.angle = 30
	for shape in [transition.WIPE_CIRCLE, transition.WIPE_DIAMOND, transition.WIPE_LINE, transition.WIPE_GRADIENT]:
		transition.shape = shape
		var image = await picture_at(0.45)
		var blocks = image.duplicate()
		blocks.resize(32, 18, Image.INTERPOLATE_NEAREST)
		blocks.resize(192, 108, Image.INTERPOLATE_NEAREST)
		check_equal(image.compute_image_metrics(blocks, false).max, 0.0, "the difference from blocks, in shape %d," % shape)
		var share = centroid(image, Rect2i(0, 0, 192, 108), 0)
		check(share.is_finite() and 0 in image.get_data(), "shape %d covers all or nothing" % shape)


func test_the_loading_screen_fades_in_and_out():
	var sheet = ColorRect.new()
	sheet.color = Color.GREEN
	sheet.size = Vector2(192, 108)
	transition.loading_scene = PackedScene.new()
	transition.loading_scene.pack(sheet)
	sheet.free()
	transition.duration = 0.0
	transition.loading_delay = 0.0
	transition.hold_scene_change()
	var level = add(Node.new(), {}, screen)
	var ends = []
	transition.replace_scene(level, "res://tests/focus/next_level.tscn").connect(ends.append)
	var greens = [0.0]
	while ends.is_empty():
		var pixel = (await capture(screen)).get_pixel(5, 5)
		if pixel.g == 1.0 and not 1.0 in greens:
			transition.release_scene_change()
		greens.append(pixel.g - pixel.r)
	var is_partial = func(green): return green > 0.0 and green < 1.0
	check(greens.slice(0, greens.find(1.0)).any(is_partial), "it came at once: %s" % [greens])
	check(greens.slice(greens.find(1.0)).any(is_partial), "it went at once: %s" % [greens])
