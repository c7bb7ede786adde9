extends "res://tests/focus/transition_case.gd"
## `target_path`, `visible` and `fade_to_radius()`.


func runs_in():
	return ["drawn"]


## Half the width of the hole, in the row of its centre.
func hole_radius(image, center):
	return range(image.get_width()).reduce(func(sum, x): return sum + image.get_pixel(x, center.y).r, 0.0) / 2.0


func test_the_hole_takes_a_radius_and_keeps_it_as_the_target_moves():
	var screen = add_screen(Vector2i(216, 108))
	add_backdrop(screen, Color.WHITE)
	var face = add(Node2D.new(), {position = Vector2(108, 54)}, screen)
	var focus = add_focus(screen, {target = face})
	focus.fade_to_radius(200.0, 0.05)
	check_equal([focus.effect, focus.intensity], [WIPE, 0.0], "the effect and the cover as it begins")
	await focus.fade_finished
	for place in [Vector2(108, 54), Vector2(30, 25)]:
		face.position = place
		check_near(hole_radius(await capture(screen), place), 20.0, 1.0, "the radius at %s" % place)
	focus.fade_to_radius(100.0, 0.0)
	check_near(hole_radius(await capture(screen), face.position), 10.0, 1.0, "the radius after a fade of no length")
	await focus.fade_to(1.0, 0.02)
	face.position.x += 50.0
	check_equal(hole_radius(await capture(screen, 2), face.position), 0.0, "the radius once it is shut")


func test_a_hidden_controller_draws_nothing():
	var screen = add_screen(Vector2i(48, 48))
	add_backdrop(screen, Color.WHITE)
	var focus = add_wipe(screen, {intensity = 1.0})
	var changes = record(focus.visibility_changed)
	for is_visible in [true, false, false, true]:
		focus.visible = is_visible
		check_equal((await capture(screen)).get_pixel(5, 5), Color.BLACK if is_visible else Color.WHITE, "the picture")
	check_equal(changes.size(), 2, "the number of visibility_changed")


func test_the_loading_screen_is_drawn_over_the_wipe_and_the_blocker_over_a_dialog_is_clear():
	var screen = add_screen(Vector2i(96, 96), {gui_embed_subwindows = true})
	var loading = PackedScene.new()
	loading.pack(add(ColorRect.new(), {color = Color.RED, size = Vector2(16, 16)}))
	var dialog = add(Window.new(), {borderless = true, position = Vector2i(48, 48), size = Vector2i(32, 32)}, screen)
	add_backdrop(dialog, Color.GREEN)
	var properties = {wipe_color = Color.BLUE, block_input = true, loading_scene = loading, loading_delay = 0.0}
	var focus = add_wipe(screen, properties)
	focus.hold_scene_change()
	focus.change_scene(NEXT_SCENE, "", 0.0)
	# The loading screen fades in.
	await get_tree().create_timer(0.5).timeout
	var image = await capture(screen, 6)
	var colors = [8, 30, 60].map(func(at): return image.get_pixel(at, at))
	check_equal(colors, [Color.RED, Color.BLUE, Color.GREEN], "the loading screen, the wipe and the dialog")
