extends "res://tests/support/test_case.gd"
## ProjectorLight2D, over a grey floor.

const ATLAS_UPDATES = "limelight/projector/atlas_updates"
const MIDDLE = Vector2i(80, 60)
const COLORS = [Color.RED, Color.GREEN, Color.BLUE]

var _screen
var _floor
var _card
var _paint
var _light


func before():
	_screen = add_screen(MIDDLE * 2)
	var gray = Make.filled_texture(Color.GRAY, Vector2i(16, 16))
	_floor = add(TextureRect.new(), {texture = gray, size = MIDDLE * 2}, _screen)
	add(CanvasModulate.new(), {color = Color.BLACK}, _screen)
	_card = add(SubViewport.new(), {size = Vector2i(61, 50), transparent_bg = true})
	_paint = add(ColorRect.new(), {color = Color.RED, size = _card.size}, _card)
	_light = add(ProjectorLight2D.new(), {position = MIDDLE, source_viewport = _card}, _screen)


func after():
	ProjectSettings.set_setting(ATLAS_UPDATES, null)


func _check_shows(color, what, count = 2, viewport = _screen):
	var seen = (await capture(viewport, count)).get_pixelv(MIDDLE)
	check_near(seen, color * Color.GRAY, 0.02, what)


func test_it_is_live_and_only_a_rebuild_lags():
	check_equal(_light.is_updated_in_place(), renderer() != "gl_compatibility", "in place")
	for way in [0, 1]:
		ProjectSettings.set_setting(ATLAS_UPDATES, way)
		var lag = 0 if _light.is_updated_in_place() else 1
		for frame in 5:
			_paint.color = COLORS[frame % 3]
			if frame < lag:
				await frames()
			else:
				await _check_shows(COLORS[(frame - lag) % 3], "frame %d with setting %d" % [frame, way], 1)


func test_it_lights_as_a_point_light_with_that_picture_does():
	_card.size = Vector2i(60, 50)
	_screen.get_child(1).color = Color(0.2, 0.2, 0.2)
	add(ColorRect.new(), {color = Color(0.2, 0.6, 1.0), size = Vector2(20, 15)}, _card)
	_paint.color = Color(1.0, 0.8, 0.3, 0.5)
	var image = Image.create(60, 50, false, Image.FORMAT_RGBA8)
	image.fill(_paint.color)
	image.fill_rect(Rect2i(0, 0, 20, 15), Color(0.2, 0.6, 1.0))
	var plain = add(PointLight2D.new(), {position = MIDDLE, texture = ImageTexture.create_from_image(image)}, _screen)
	var bumpy = CanvasTexture.new()
	bumpy.diffuse_texture = _floor.texture
	bumpy.normal_texture = Make.filled_texture(Color(0.8, 0.5, 0.9), Vector2i(16, 16))
	var occluder = add(LightOccluder2D.new(), {occluder = OccluderPolygon2D.new(), position = MIDDLE}, _screen)
	occluder.occluder.polygon = [Vector2(8, -5), Vector2(12, -5), Vector2(12, 5), Vector2(8, 5)]
	var steps = [
		func(_lamp): pass,
		func(lamp): lamp.shadow_enabled = true,
		func(lamp): lamp.offset = Vector2(9, -7),
		func(lamp): lamp.blend_mode = Light2D.BLEND_MODE_MIX,
		func(lamp): lamp.height = 20.0,
		func(lamp): lamp.range_item_cull_mask = 2,
	]
	var last
	for index in steps.size():
		_floor.texture = bumpy if index >= 4 else bumpy.diffuse_texture
		var images = []
		for lamp in [plain, _light]:
			steps[index].call(lamp)
			plain.enabled = lamp == plain
			_light.enabled = lamp == _light
			images.append(await capture(_screen, 2))
		check_between(images[0].compute_image_metrics(images[1], false).max, 0, 2, "the difference at step %d" % index)
		check(last == null or last.get_data() != images[1].get_data(), "step %d changes the picture" % index)
		last = images[1]


func test_nothing_shows_outside_the_picture_at_any_size():
	_light.texture_scale = 1.7
	for size in [Vector2i(61, 50), Vector2i(13, 28), Vector2i(28, 44)]:
		_card.size = size
		var image = await capture(_screen, 2)
		var lit = Rect2(Vector2(MIDDLE) - size * 0.85, size * 1.7)
		check_near(image.get_pixelv(lit.end - Vector2(3, 3)).r, Color.GRAY.r, 0.02, "the corner of %s" % size)
		image.fill_rect(lit.grow(2.0), Color.BLACK)
		var black = image.duplicate()
		black.fill(Color.BLACK)
		check_equal(image.compute_image_metrics(black, false).max, 0.0, "the light round %s" % size)


func test_a_picture_that_is_too_large_for_its_texture_keeps_its_size():
	_light.source_viewport = null
	_light.source_texture = Make.filled_texture(Color.RED, Vector2i(6000, 1000))
	_light.texture_scale = 0.02
	var image = await capture(_screen, 3)
	check_near(image.get_pixelv(MIDDLE + Vector2i(57, 0)).r, Color.GRAY.r, 0.02, "the light inside its edge")
	check_equal(image.get_pixelv(MIDDLE + Vector2i(62, 0)), Color.BLACK, "the light outside it")
	if OS.has_feature("web"):
		excuse_logged("don't fit into this device's largest texture")


func test_every_kind_of_source_and_an_hdr_one():
	_card.use_hdr_2d = true
	_paint.color = Color(0.7, 0.5, 0.3)
	await _check_shows(_paint.color, "an HDR viewport")
	_card.free()
	await _check_shows(Color.BLACK, "a freed viewport", 1)
	_light.texture = Make.filled_texture(Color.BLUE, Vector2i(16, 16))
	await _check_shows(Color.BLUE, "a texture given as to any PointLight2D")
	_light.source_texture.update(Make.filled_texture(Color.GREEN, Vector2i(16, 16)).get_image())
	await _check_shows(Color.GREEN, "that texture, updated")
	var content = ColorRect.new()
	content.set_anchors_preset(Control.PRESET_FULL_RECT)
	var scene = PackedScene.new()
	scene.pack(content)
	content.free()
	_light.content_scene = scene
	_light.get_content().color = Color.RED
	await _check_shows(Color.RED, "a hosted scene")
	_screen.remove_child(_light)
	_screen.add_child(_light)
	await _check_shows(Color.RED, "a light back in the tree")


func test_manual_holds_until_refresh():
	_light.refresh_mode = ProjectorLight2D.REFRESH_MANUAL
	await frames(2)
	_paint.color = Color.GREEN
	await _check_shows(Color.RED, "the picture before refresh()")
	_light.refresh()
	await _check_shows(Color.GREEN, "the picture after it")


func test_it_rests_off_screen_unless_another_view_shows_it():
	await frames(2)
	_light.position.x = 2000
	_floor.position.x = 2000 - MIDDLE.x
	await frames(2)
	_paint.color = Color.GREEN
	check_equal((await capture(_card, 2)).get_pixel(0, 0), Color.RED, "the source of a light that nobody sees")
	var second = add_screen(_screen.size, {world_2d = _screen.world_2d})
	second.canvas_transform = Transform2D(0.0, -_floor.position)
	await _check_shows(Color.GREEN, "the second view", 2, second)


func test_a_flash_of_one_frame_shows():
	for size in [Vector2i(61, 50), Vector2i(8, 8)]:
		_card.size = size
		for switch in ["visible", "enabled"]:
			_light.visible = switch != "visible"
			_light.enabled = switch != "enabled"
			await _check_shows(Color.BLACK, "the floor between flashes", 4)
			_light.set(switch, true)
			await _check_shows(Color.RED, "a flash of %s by %s" % [size, switch], 1)


func test_it_wakes_at_once_after_a_long_time_hidden():
	_light.hide()
	await frames(140)
	_light.source_viewport = null
	_light.source_texture = Make.filled_texture(Color.BLUE, Vector2i(64, 64))
	await frames(24)
	await get_tree().process_frame
	_light.show()
	await _check_shows(Color.BLUE, "its first frame", 1)


func test_its_own_texture_is_neither_saved_nor_copied():
	await frames(2)
	var scene = PackedScene.new()
	scene.pack(_light)
	var state = scene.get_state()
	var saved = range(state.get_node_property_count(0)).map(func(index): return state.get_node_property_name(0, index))
	check(_light.texture != null and not &"texture" in saved, "the saved properties are %s" % [saved])
	var copy = _light.duplicate()
	check(copy.texture == null and copy.source_texture == null, "the copy has no texture")
	copy.free()


func test_a_camera_centres_a_scene_that_is_built_round_its_origin():
	var pickup = ColorRect.new()
	pickup.color = Color.GREEN
	pickup.position = Vector2(-8, -8)
	pickup.size = Vector2(16, 16)
	var content = Node2D.new()
	for child in [pickup, Camera2D.new()]:
		content.add_child(child)
		child.owner = content
	var scene = PackedScene.new()
	scene.pack(content)
	content.free()
	_light.source_viewport = null
	_light.content_scene = scene
	var image = await capture(_screen, 4)
	for case in [[-12, Color.BLACK], [-6, Color.GREEN], [6, Color.GREEN], [12, Color.BLACK]]:
		check_near(image.get_pixelv(MIDDLE + Vector2i.ONE * case[0]), case[1] * Color.GRAY, 0.02, "at %d" % case[0])
