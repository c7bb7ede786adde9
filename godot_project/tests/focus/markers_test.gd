extends "res://tests/focus/focus_case.gd"

const MARKER = ScreenFocusController.EFFECT_MARKER
const MIDDLE = Vector2(160, 90)

var screen


func runs_right_to_left_too():
	return true


## A length of 6 in a property is one pixel here: markers are 20 px, and 5 px from the edge.
func before():
	screen = add_screen()


func add_markers(target, properties = {}):
	var look = {effect = MARKER, marker_size = 120, marker_margin = 30, marker_color = Color.BLUE}
	return add_focus(screen, properties.merged({target = target}).merged(look))


func blue_near(image, point):
	return centroid(image, Rect2i(Vector2i(point) - Vector2i(16, 16), Vector2i(32, 32)), 2)


func test_a_mark_on_each_target_and_an_arrow_towards_the_rest():
	add_backdrop(screen)
	var places = [
		Vector2(100.3, 60.6), MIDDLE + Vector2(580, 0), MIDDLE + Vector2(-300, -300), MIDDLE + Vector2(1e7, 2e7)
	]
	var targets = places.map(func(place): return add(Node2D.new(), {position = place}, screen))
	var focus = add_markers(targets[0], {extra_targets = targets.slice(1), marker_outline_color = Color.TRANSPARENT})
	var expected = [places[0], Vector2(305, 90), Vector2(85, 15), Vector2(197.5, 165)]
	for mode in 3:
		focus.off_screen_mode = mode
		var image = await capture(screen)
		for index in 4:
			var way = MIDDLE.direction_to(places[index])
			check_near(focus.get_target_direction(index), way, 1e-3, "direction %d" % index)
			check_near(blue_near(image, expected[index]), expected[index], 1.0, "marker %d" % index)
			if index > 0:
				var ends = [
					image.get_pixelv(expected[index] + way * 5.5).b, image.get_pixelv(expected[index] - way * 5.5).b
				]
				check(ends[0] > 0.8 and ends[1] < 0.2, "arrow %d has a tip and a notch of %s" % [index, ends])


func test_a_target_behind_the_camera_gets_an_arrow_the_way_to_turn():
	add_camera_3d(screen)
	var target = add(Node3D.new(), {position = Vector3(-2, 0, 9)}, screen)
	var focus = add_markers(target)
	check_near(bright_box(await capture(screen), 2).get_center(), Vector2(15, 90), 2.0, "the arrow")
	check_near(focus.get_target_direction(), Vector2.LEFT, 1e-4, "the direction")
	target.position = Vector3(1, 1, 9)
	check_near(focus.get_target_direction(), Vector2(1, -1).normalized(), 1e-3, "the direction up and right")
	target.position = Vector3(0, 0, 9)
	check_near(focus.get_target_direction(), Vector2.DOWN, 1e-4, "the direction straight behind")


func test_the_users_textures_keep_their_shape_and_turn():
	add_backdrop(screen)
	var sheet = Make.filled_image(Color.GREEN, Vector2i(64, 16))
	sheet.fill_rect(Rect2i(16, 0, 16, 16), Color.BLUE)
	sheet.fill_rect(Rect2i(32, 0, 16, 16), Color.RED)
	var arrow = AtlasTexture.new()
	arrow.atlas = ImageTexture.create_from_image(sheet)
	arrow.region = Rect2(16, 0, 32, 16)
	var target = add(Node2D.new(), {position = Vector2(100, 60)}, screen)
	add_markers(target, {marker_texture = flat_texture(Vector2i(4, 8), Color.RED), marker_arrow_texture = arrow})
	check_rect(bright_box(await capture(screen)), Rect2(95, 50, 10, 20), "the mark", 0.0)
	target.position = Vector2(160, 900)
	var image = await capture(screen)
	check_rect(bright_box(image, 0), Rect2(155, 165, 10, 10), "the arrow's head")
	check_rect(bright_box(image, 2), Rect2(155, 155, 10, 10), "the arrow's tail")
	check(not bright_box(image, 1).has_area(), "the rest of the sheet shows")


func test_a_freed_target_and_a_hidden_control_lose_their_marks():
	add_backdrop(screen)
	var targets = [
		add(Node2D.new(), {position = Vector2(60, 60)}, screen), add_panel(screen, Rect2(200, 50, 20, 20), Color.RED)
	]
	add_markers(targets[0], {extra_targets = [targets[1]]})
	check_near(bright_box(await capture(screen), 2).get_center(), Vector2(135, 60), 1.0, "the middle of both marks")
	targets[0].free()
	check_near(bright_box(await capture(screen), 2).get_center(), Vector2(210, 60), 1.0, "the mark that is left")
	targets[1].hide()
	check(not bright_box(await capture(screen), 2).has_area(), "a mark is left")


func test_freed_targets_make_room_for_those_that_are_spawned_later():
	add_backdrop(screen)
	var focus = add_markers(null)
	var losses = []
	focus.target_lost.connect(losses.append.bind(true))
	for index in 11:
		var enemy = add(Node2D.new(), {position = Vector2(30 + 25 * index, 60)}, screen)
		focus.extra_targets.append(enemy)
		check_near(bright_box(await capture(screen, 2), 2).get_center(), enemy.position, 1.0, "mark %d" % index)
		enemy.free()
	check(not bright_box(await capture(screen, 2), 2).has_area(), "a mark is left")
	await frames(2)
	check_equal(losses.size(), 11, "the number of losses")


func test_an_unreadable_texture_warns_and_the_built_in_mark_shows():
	add_backdrop(screen)
	add_markers(null, {marker_texture = AtlasTexture.new()})
	check_near(bright_box(await capture(screen, 2), 2).get_center(), MIDDLE, 1.0, "the mark")
	check_logged("built-in shape is used")


func test_nothing_is_left_of_extra_targets_that_were_erased_or_have_died():
	add_backdrop(screen)
	var coin = add(Node2D.new(), {position = Vector2(60, 60)}, screen)
	var focus = add_markers(null, {extra_targets = [coin]})
	await frames(2)
	focus.extra_targets.erase(coin)
	check(not bright_box(await capture(screen, 2), 2).has_area(), "a mark is left")
	for index in 500:
		var enemy = add(Node2D.new(), {}, screen)
		focus.extra_targets.append(enemy)
		enemy.free()
	focus.extra_targets.append(coin)
	check_near(bright_box(await capture(screen, 2), 2).get_center(), coin.position, 1.0, "the mark of the living")


func test_a_callout_is_beside_the_arrow():
	add_backdrop(screen)
	var label = add_panel(screen, Rect2(0, 0, 30, 12), Color.RED)
	var target = add(Node2D.new(), {}, screen)
	add_markers(target, {callout = label, callout_gap = 12})
	for place in [Vector2(3000, -200), Vector2(-900, 700), Vector2(200, 4000)]:
		target.position = place
		var image = await capture(screen, 2)
		check(bright_box(image, 2).grow(12).intersects(bright_box(image)), "for %s they are far apart" % place)
