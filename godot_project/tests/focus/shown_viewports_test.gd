extends "res://tests/focus/focus_case.gd"
## Targets in viewports that are shown through their textures, and in split screen. Each target is a red square.

var screen


func before():
	screen = add_screen(Vector2i(320, 180))
	add_backdrop(screen)


func add_view(size, parent = screen, properties = {}):
	var view = add(SubViewport.new(), properties.merged({size = size, render_target_update_mode = 4}), parent)
	add_backdrop(view)
	return view


func add_follower(target):
	return add_focus(screen, {target = target, effect = ScreenFocusController.EFFECT_NONE})


## Two halves in containers, or in TextureRects.
func add_halves(in_containers):
	var layer = add(CanvasLayer.new(), {}, screen)
	var halves = []
	for x in [0, 160]:
		var holder = add(SubViewportContainer.new() if in_containers else TextureRect.new(), {}, layer)
		holder.position.x = x
		halves.append(add_view(Vector2i(160, 180), holder))
		if not in_containers:
			holder.texture = halves[-1].get_texture()
	return halves


func check_followed(focus, what, area = Rect2i(0, 0, 320, 180)):
	var drawn = bright_box((await capture(screen, 2)).get_region(area))
	check(drawn.has_area() and focus.is_target_on_screen(), what + ": the target does not show")
	check_near(focus.get_target_uv() * Vector2(320, 180), drawn.get_center() + Vector2(area.position), 1.5, what)


func test_on_a_texture_rect_in_every_stretch_mode():
	var view = add_view(Vector2i(80, 60))
	var focus = add_follower(add_panel(view, Rect2(48, 20, 8, 8), Color.RED))
	var layout = {expand_mode = TextureRect.EXPAND_IGNORE_SIZE, position = Vector2(90, 50), size = Vector2(200, 110)}
	var rect = add(TextureRect.new(), layout.merged({texture = view.get_texture()}), screen)
	for mode in [0, 2, 3, 4, 5, 6]:
		rect.stretch_mode = mode
		rect.flip_h = mode % 2 == 1
		rect.flip_v = mode >= 5
		await check_followed(focus, "stretch mode %d" % mode)
		check_rect(focus.get_target_rect(), bright_box(await capture(screen)), "the rectangle", 2.01)
	rect.hide()
	check(not focus.is_target_on_screen(), "it is on screen in a hidden TextureRect")


func test_on_a_sprite_however_that_is_cut_and_turned():
	var view = add_view(Vector2i(80, 60))
	add_camera_3d(view, {position = Vector3(-0.5, 0.3, 2)})
	var focus = add_follower(add_marker_3d(view, Vector3.ZERO))
	view.get_child(0).hide()
	var sprite = add(Sprite2D.new(), {texture = view.get_texture(), position = Vector2(150, 80)}, screen)
	var cut = AtlasTexture.new()
	cut.atlas = view.get_texture()
	cut.region = Rect2(20, 10, 60, 50)
	var changes = [
		{},
		{scale = Vector2(2, 1.5), rotation = 0.4},
		{centered = false, offset = Vector2(-30, -20), flip_h = true},
		{hframes = 2, frame = 1},
		{hframes = 1, region_enabled = true, region_rect = Rect2(30, 20, 40, 40)},
		{region_enabled = false, texture = cut},
	]
	for change in changes:
		for property in change:
			sprite.set(property, change[property])
		await check_followed(focus, str(change.keys()))


func test_through_a_texture_from_a_scenes_file_far_away_in_a_large_tree():
	var level = Node.new()
	var view = add(SubViewport.new(), {name = "View", size = Vector2i(80, 60), render_target_update_mode = 4}, level)
	add_panel(view, Rect2(0, 0, 80, 60), Color.BLACK)
	add_panel(view, Rect2(48, 20, 8, 8), Color.RED).name = "Target"
	for index in 1200:
		level.add_child(Node.new())
	var texture = ViewportTexture.new()
	texture.viewport_path = "View"
	add(TextureRect.new(), {texture = texture, position = Vector2(200, 100)}, level)
	for node in level.find_children("*", "", true, false):
		node.owner = level
	var packed = PackedScene.new()
	packed.pack(level)
	level.free()
	excuse_logged("Viewport Texture must be set")
	var focus = add_follower(add(packed.instantiate(), {}, screen).get_node("View/Target"))
	await frames(8)
	await check_followed(focus, "the target")


func test_a_wipe_and_a_tour_follow_it_too():
	var view = add_view(Vector2i(80, 60))
	var target = add_panel(view, Rect2(48, 20, 8, 8), Color.RED)
	add(TextureRect.new(), {texture = view.get_texture(), position = Vector2(200, 10)}, screen)
	var wipe = add(ScreenFocusTransition.new(), {target = target, color = Color.GREEN, duration = 1.5}, screen)
	wipe.cover()
	await until(func(): return wipe.get_coverage() > 0.6, "the wipe to close")
	var image = screen.get_texture().get_image()
	check_equal([image.get_pixel(252, 34), image.get_pixel(140, 110)], [Color.RED, Color.GREEN], "what the wipe covers")
	wipe.free()
	var tour = add(ScreenFocusTour.new(), {autostart = false}, screen)
	tour.add_step(target, "", "Here")
	tour.start()
	await get_tree().create_timer(0.6).timeout
	check_equal((await capture(screen)).get_pixel(252, 34), Color.RED, "the target in the tour's light")


func test_a_viewport_that_nothing_shows_gets_one_warning():
	var focus = add_follower(add_marker(add_view(Vector2i(80, 60)), Vector2(20, 20)))
	await frames(16)
	check_equal(focus.get_setup_warnings().size(), 1, "the number of warnings")
	check_logged("no SubViewportContainer, TextureRect or Sprite2D shows")


func test_in_2d_split_screen_it_is_followed_in_the_half_that_shows_it():
	for in_containers in [true, false]:
		var halves = add_halves(in_containers)
		for index in 2:
			halves[index].world_2d = screen.world_2d if in_containers else halves[0].world_2d
			add(Camera2D.new(), {position = Vector2(1000 + 1000 * index, 0)}, halves[index])
		var target = add_marker(screen if in_containers else halves[0], Vector2.ZERO)
		var focus = add_follower(target)
		for x in [2020, 980, 1970]:
			target.position = Vector2(x, 30)
			await check_followed(focus, "the target at %d" % x)
		for node in [focus, target, halves[0].get_parent().get_parent()]:
			node.free()


func test_in_3d_split_screen_a_player_is_followed_in_their_own_half_though_both_show_them():
	var halves = add_halves(true)
	var cameras = [add_camera_3d(halves[0]), add_camera_3d(halves[1], {position = Vector3(2.5, 0, 5)})]
	for half in halves:
		half.get_child(0).hide()
	var player = add_marker_3d(screen, Vector3(2.4, 0, 0))
	var focus = add_follower(player)
	await check_followed(focus, "a target in the middle of the right half", Rect2i(160, 0, 160, 180))
	player.position.x = 1.1
	await check_followed(focus, "one that is as near the middle of both", Rect2i(160, 0, 160, 180))
	player.reparent(halves[0])
	player.position.x = 2.4
	cameras[0].reparent(player)
	await check_followed(focus, "one that carries the left camera", Rect2i(0, 0, 160, 180))


func test_a_minimap_does_not_take_a_target_that_has_left_the_main_view():
	add(Camera2D.new(), {}, screen)
	var holder = add(SubViewportContainer.new(), {}, add(CanvasLayer.new(), {}, screen))
	add(Camera2D.new(), {zoom = Vector2(0.05, 0.05)}, add_view(Vector2i(60, 60), holder, {world_2d = screen.world_2d}))
	var focus = add_follower(add_marker(screen, Vector2(300, 0)))
	await frames(2)
	check_equal([focus.is_target_on_screen(), focus.get_target_uv()], [false, Vector2(1, 0.5)], "where it is")
