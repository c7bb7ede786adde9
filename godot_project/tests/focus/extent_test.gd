extends "res://tests/focus/focus_case.gd"
## The part of a target that is lit: what shows of a Control, and what a sprite or a mesh draws.

var screen


func runs_right_to_left_too():
	return true


func before():
	screen = add_screen(Vector2i(160, 90))
	add_backdrop(screen, Color.WHITE)


func check_lit(focus, expected, what):
	check_rect(bright_box(await capture(screen)), expected, what + ": the hole")
	if expected.has_area():
		check_rect(focus.get_target_rect(), expected, what + ": the rectangle")
	else:
		check(not focus.get_target_rect().has_area(), what + ": the rectangle has an area")
	check_equal(focus.is_target_on_screen(), expected.has_area(), what + ": on screen")


func add_list(parent, area, rows):
	var list = add(ScrollContainer.new(), {position = area.position, size = area.size}, parent)
	list.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_SHOW_NEVER
	var column = add(VBoxContainer.new(), {}, list)
	column.add_theme_constant_override("separation", 0)
	for row in rows:
		add(Control.new(), {custom_minimum_size = Vector2(40, 30)}, column)
	return list


func test_a_scrolled_control_is_lit_where_it_shows():
	var list = add_list(screen, Rect2(50, 20, 40, 50), 5)
	var focus = add_spotlight(screen, list.get_child(0).get_child(0))
	await frames(2)
	for case in [[0, Rect2(50, 20, 40, 30)], [20, Rect2(50, 20, 40, 10)], [30, Rect2()], [80, Rect2()]]:
		list.scroll_vertical = case[0]
		await frames()
		await check_lit(focus, case[1], "scrolled by %d" % case[0])


func test_clips_add_up_and_the_screens_edge_is_one():
	var outer = add(Control.new(), {position = Vector2(20, 10), size = Vector2(30, 30), scale = Vector2(2, 2)}, screen)
	var inner = add_panel(outer, Rect2(10, -2, 50, 22))
	var button = add_panel(inner, Rect2(-5, 7, 60, 40))
	var focus = add_spotlight(screen, button)
	await check_lit(focus, Rect2(30, 20, 120, 70), "past the screen's edge")
	outer.clip_contents = true
	await check_lit(focus, Rect2(30, 20, 50, 50), "one clip")
	inner.clip_children = CanvasItem.CLIP_CHILDREN_AND_DRAW
	await check_lit(focus, Rect2(40, 20, 40, 30), "a clip and a mask")
	button.top_level = true
	await check_lit(focus, Rect2(0, 7, 55, 40), "top level")


func test_a_control_is_clipped_by_its_viewport_and_what_shows_that():
	var frame = add(Control.new(), {size = Vector2(160, 50), clip_contents = true}, screen)
	var container = add(SubViewportContainer.new(), {position = Vector2(30, 10)}, frame)
	var inner = add(SubViewport.new(), {size = Vector2i(60, 60), transparent_bg = true}, container)
	var focus = add_spotlight(screen, add_panel(inner, Rect2(40, 20, 50, 30)))
	# On its first frame the container shows whatever was in the viewport's memory.
	await frames()
	await check_lit(focus, Rect2(70, 30, 20, 20), "clipped")
	container.hide()
	await check_lit(focus, Rect2(), "a hidden container")


func test_a_hidden_control_has_no_hole_and_is_off_screen():
	var layer = add(CanvasLayer.new(), {}, screen)
	var panel = add(Control.new(), {}, layer)
	var button = add_panel(panel, Rect2(40, 30, 50, 20))
	var focus = add_spotlight(screen, button)
	var left = []
	focus.target_left_screen.connect(func(): left.append(true))
	var ways = [
		[button, "visible", false],
		[panel, "visible", false],
		[layer, "visible", false],
		[panel, "modulate", Color.TRANSPARENT],
		[panel, "scale", Vector2(1, 0)],
		[button, "visibility_layer", 0],
	]
	for way in ways:
		await check_lit(focus, Rect2(40, 30, 50, 20), "shown")
		var shown = way[0].get(way[1])
		way[0].set(way[1], way[2])
		await check_lit(focus, Rect2(), way[1])
		await frames()
		way[0].set(way[1], shown)
	check_equal(left.size(), ways.size(), "the number of times that it left the screen")


func test_a_hidden_node_2d_is_still_followed():
	var player = add(Node2D.new(), {position = Vector2(40, 30), visible = false}, screen)
	var focus = add_spotlight(screen, player, {spotlight_radius = 120})
	check_rect(bright_box(await capture(screen)), Rect2(30, 20, 20, 20), "the hole")
	check(focus.is_target_on_screen(), "it is on screen")


func test_sprites_are_lit_by_their_drawn_bounds():
	screen.get_child(0).get_child(0).color = Color.RED
	var body = add(Node2D.new(), {position = Vector2(80, 45), scale = Vector2(1.5, 1)}, screen)
	var sheet = flat_texture(Vector2i(48, 20), Color.WHITE)
	var sprite = add(Sprite2D.new(), {texture = sheet, hframes = 2, offset = Vector2(6, -4)}, body)
	add(Sprite2D.new(), {texture = sheet, position = Vector2(30, 30), visible = false}, body)
	var animated = add(AnimatedSprite2D.new(), {sprite_frames = SpriteFrames.new(), centered = false}, body)
	var focus = add_spotlight(screen, body, {use_drawn_bounds = true})
	var changes = [
		func(): pass,
		func(): sprite.rotation = PI / 2,
		func(): sprite.region_enabled = true; sprite.region_rect = Rect2(0, 0, 20, 10),
		func(): animated.sprite_frames.add_frame("default", flat_texture(Vector2i(30, 30), Color.WHITE)),
		func(): add_marker(body, Vector2(-30, -20)).color = Color.WHITE,
	]
	for index in changes.size():
		changes[index].call()
		await frames()
		await check_lit(focus, bright_box(await capture(screen), 1), "change %d" % index)
	focus.use_drawn_bounds = false
	check_equal(focus.get_target_rect(), Rect2(80, 45, 0, 0), "the rectangle of a point")


func test_a_mesh_is_lit_by_its_drawn_bounds():
	screen.get_child(0).free()
	add_camera_3d(screen)
	var body = add(Node3D.new(), {position = Vector3(1, 0, 0), rotation = Vector3(0.3, 0.5, 0)}, screen)
	var box = add_marker_3d(body, Vector3(0, 0.5, 0))
	box.material_override = box.mesh.material
	box.mesh = BoxMesh.new()
	box.scale = Vector3(2, 1, 3)
	var focus = add_spotlight(screen, body, {use_drawn_bounds = true, intensity = 0.0})
	check_rect(focus.get_target_rect(), bright_box(await capture(screen)), "the rectangle", 2.0)
	# Part of it is behind the camera now.
	body.transform = Transform3D(Basis.IDENTITY, Vector3(2, -1, 4))
	check_rect(focus.get_target_rect(), bright_box(await capture(screen)), "the rectangle beside the camera", 2.0)
	body.position.z = 9
	check(not focus.is_target_on_screen(), "it is on screen from behind the camera")


func test_a_billboard_is_lit_as_it_is_drawn():
	screen.get_child(0).free()
	var camera = add_camera_3d(screen)
	var texture = flat_texture(Vector2i(60, 180), Color.RED)
	var animation = SpriteFrames.new()
	animation.add_frame("default", texture)
	var card = QuadMesh.new()
	card.size = Vector2(0.6, 1.8)
	card.material = StandardMaterial3D.new()
	card.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	card.material.billboard_mode = BaseMaterial3D.BILLBOARD_ENABLED
	var cases = {
		"a billboard": [Sprite3D.new(), {texture = texture, billboard = 1, offset = Vector2(20, 60)}],
		"an upright one": [Sprite3D.new(), {texture = texture, billboard = 2}],
		"one of a fixed size": [Sprite3D.new(), {texture = texture, billboard = 1, fixed_size = true, pixel_size = 0.003}],
		"a flat one on the floor": [Sprite3D.new(), {texture = texture, axis = Vector3.AXIS_Y, centered = false}],
		"an animated one": [AnimatedSprite3D.new(), {sprite_frames = animation, billboard = 1}],
		"a quad": [MeshInstance3D.new(), {mesh = card}],
		"a text": [Label3D.new(), {text = "HHHHHHHH", billboard = 1, font_size = 96, outline_size = 0}],
	}
	for what in cases:
		var body = add(Node3D.new(), {rotation = Vector3(0, 1, 0), scale = Vector3.ONE * 1.3}, screen)
		add(cases[what][0], cases[what][1], body)
		var focus = add_spotlight(screen, body, {use_drawn_bounds = true, intensity = 0.0})
		for from in [Vector3(0, 1, 5), Vector3(3, 3, 2)]:
			camera.look_at_from_position(from, Vector3.ZERO)
			var drawn = bright_box(await capture(screen))
			# A line of text is higher than its capitals.
			check_rect(focus.get_target_rect(), drawn, "%s from %s" % [what, from], 4.0 if what == "a text" else 2.0)
		focus.free()
		body.free()


func test_the_rectangle_is_in_the_viewports_units():
	screen.size_2d_override = Vector2i(640, 360)
	screen.size_2d_override_stretch = true
	var buttons = [add_panel(screen, Rect2(40, 80, 200, 100)), add_panel(screen, Rect2(400, 20, 60, 40))]
	var focus = add_spotlight(screen, buttons[0], {extra_targets = [buttons[1]]})
	for index in 2:
		check_rect(focus.get_target_rect(index), buttons[index].get_rect(), "target %d" % index, 0.01)
	check_near(focus.get_target_uv(1), Vector2(430.0 / 640, 40.0 / 360), 1e-4, "the second target's UV")
	for index in [2, -1, 1 << 40]:
		check_equal([focus.get_target_rect(index), focus.get_target_direction(index)], [Rect2(), Vector2.ZERO], "no target")
	check_logged("there is no target 2")


func test_the_hole_glides_to_a_new_target_and_then_keeps_to_it():
	var buttons = [add_panel(screen, Rect2(10, 10, 20, 20)), add_panel(screen, Rect2(90, 40, 60, 40))]
	var focus = add_spotlight(screen, buttons[0], {glide_duration = 60.0})
	await frames(2)
	focus.target = buttons[1]
	await check_lit(focus, buttons[0].get_rect(), "at the start")
	var began = Time.get_ticks_msec()
	while focus.get_target_rect().position.x < 20 and Time.get_ticks_msec() < began + 20000:
		focus.glide_duration *= 0.8
		await frames()
	var midway = focus.get_target_rect()
	check(midway.position.x < 89 and midway.size.x > 22 and midway.size.x < 59, "midway it is %s" % midway)
	check_rect(bright_box(screen.get_texture().get_image()), midway, "the hole midway")
	focus.glide_duration = 0.001
	await frames(3)
	focus.glide_duration = 60.0
	buttons[1].position.x = 50
	await check_lit(focus, buttons[1].get_rect(), "afterwards")


func test_a_new_target_is_scrolled_into_view_once():
	var outer = add_list(screen, Rect2(50, 20, 40, 50), 4)
	var inner = add_list(outer.get_child(0), Rect2(), 6)
	inner.custom_minimum_size = Vector2(40, 40)
	var focus = add_spotlight(screen, inner.get_child(0).get_child(4), {scroll_into_view = true})
	await frames(10)
	check_near(focus.get_target_rect().size, Vector2(40, 30), 0.01, "the size that shows")
	outer.scroll_vertical = 0
	await frames(3)
	check(not focus.is_target_on_screen(), "the player can't scroll away")
	focus.target = outer.get_child(0).get_child(2)
	await frames(3)
	check_near(focus.get_target_rect().size, Vector2(40, 30), 0.01, "the size of the next target")
