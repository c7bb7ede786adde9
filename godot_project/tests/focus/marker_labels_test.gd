extends "res://tests/focus/marker_case.gd"
## Markers' labels. Each of three is half transparent and has a channel of its own, so none hides another.

const INKS = [Color(1, 0, 0, 0.5), Color(0, 1, 0, 0.5), Color(0, 0, 1, 0.5)]


func style(font_size, color = Color.WHITE):
	var settings = LabelSettings.new()
	settings.font_size = font_size
	settings.font_color = color
	return settings


func add_labelled(places, font_size):
	var markers = []
	for index in places.size():
		var look = {color = Color.BLACK, label_settings = style(font_size, INKS[index]), show_distance = true}
		markers.append(mark_at(places[index], look.merged({text = ["Missile pack", "Health kit", "Key"][index]})))
	return markers


## The box around all that has any of this channel.
func inked(image, channel):
	var rgba = image.duplicate()
	rgba.convert(Image.FORMAT_RGBA8)
	var bytes = rgba.get_data()
	for index in range(0, bytes.size(), 4):
		bytes[index + 3] = bytes[index + channel]
	return Image.create_from_data(rgba.get_width(), rgba.get_height(), false, Image.FORMAT_RGBA8, bytes).get_used_rect()


## Returns how many labels show.
func check_apart(image, what):
	var boxes = range(3).map(func(channel): return inked(image, channel)).filter(func(box): return box.has_area())
	for index in boxes.size():
		for other in boxes.slice(0, index):
			check(not other.intersects(boxes[index]), "%s: labels at %s and %s" % [what, other, boxes[index]])
	return boxes.size()


func test_labels_never_overlap_at_any_font_size():
	var crowds = {
		"neighbours": [Vector2(150, 90), Vector2(175, 90)],
		"on one spot": [Vector2(160, 90), Vector2(160, 90), Vector2(160, 90)],
		"near the edge and past it": [Vector2(40, 90), Vector2(-400, 90)],
		"round a corner": [Vector2(900, 480), Vector2(900, 520), Vector2(900, 560)],
	}
	for what in crowds:
		for font_size in [8, 16, 40]:
			var markers = add_labelled(crowds[what], font_size)
			var count = check_apart(await capture(screen, 2), "%s at %d px" % [what, font_size])
			check(count >= (2 if font_size == 8 else 1), "%s at %d px: %d show" % [what, font_size, count])
			for marker in markers:
				marker.get_parent().free()


func test_labels_do_not_overlap_on_any_frame_while_one_passes_another():
	var markers = add_labelled([Vector2(160, 90), Vector2(40, 94)], 14)
	var counts = []
	for frame in 30:
		markers[1].get_parent().position.x += 8
		counts.append(check_apart(await capture(screen), "frame %d" % frame))
	check(counts[0] == 2 and counts.min() >= 1, "the numbers of labels are %s" % [counts])


func test_a_text_that_is_wider_than_the_screen_is_cut_short():
	mark_at(Vector2(160, 60), {text = "The old mill by the river, past the second bridge", label_settings = style(24)})
	var text = inked(await capture(screen), 0)
	check(text.size.x > 200 and text.position.x > 0 and text.end.x < 320, "the text is at %s" % text)


func test_text_is_drawn_anew_when_its_font_changes():
	var font = ThemeDB.fallback_font.duplicate()
	var variation = FontVariation.new()
	variation.base_font = font
	var settings = style(20)
	var path = write_file("font.woff2", "")
	FileAccess.open(path, FileAccess.WRITE).store_buffer(font.data)
	var changes = {
		"the hinting": func(): font.hinting = TextServer.HINTING_NONE,
		"the file, as a remap does": func(): font.load_dynamic_font(path),
		"a variation": func(): settings.font = variation,
		"its base": func(): font.antialiasing = TextServer.FONT_ANTIALIASING_NONE,
		"its weight": func(): variation.variation_embolden = 1.0,
		"the size": func(): settings.font_size = 14,
	}
	settings.font = font
	var look = {text = "Old mill", label_settings = settings}
	mark_at(Vector2(80, 60), look)
	for what in changes:
		await frames(2)
		changes[what].call()
		var fresh = mark_at(Vector2(240, 60), look.merged({label_settings = settings.duplicate()}, true))
		var image = await capture(screen)
		var halves = [0, 160].map(func(x): return image.get_region(Rect2i(x, 0, 160, 180)).get_data())
		check(inked(image, 0).has_area() and halves[0] == halves[1], "after a change of %s it is not as a new one" % what)
		fresh.free()


func test_the_distance_and_the_range_are_from_the_node_that_is_given():
	add_camera_3d(screen)
	for pair in [[Vector3(0, 0, -3), Vector3(2, 0, -3)], [Vector2(100, 90), Vector2(300, 90)]]:
		var marker = mark_at(pair[0], {text = "2 m"})
		var player = add(Node3D.new() if pair[1] is Vector3 else Node2D.new(), {position = pair[1]}, screen)
		var written = await capture(screen)
		marker.text = ""
		marker.show_distance = true
		var from_camera = await capture(screen)
		marker.distance_from = player
		check(from_camera.get_data() != written.get_data(), "it is 2 m from the camera too")
		check_equal((await capture(screen)).get_data(), written.get_data(), "the picture with the distance")
		marker.min_distance = pair[0].distance_to(pair[1]) * 1.1
		check(not (await marked()).has_area(), "it shows though the player is nearer than its range")
		marker.min_distance = 0
		player.free()
		check_equal((await capture(screen)).get_data(), from_camera.get_data(), "the picture once the player is freed")
		marker.free()


func test_the_distance_in_2d_is_from_the_camera_where_its_limits_hold_the_view_back():
	add(Camera2D.new(), {position = Vector2(20, 90), limit_left = 0}, screen)
	var marker = mark_at(Vector2(220, 90), {text = "2 m"})
	var written = await capture(screen, 2)
	marker.text = ""
	marker.show_distance = true
	check(written.get_data() == (await capture(screen)).get_data(), "the distance is not 2 m")


func test_a_distance_from_another_kind_of_world_gets_one_warning():
	var marker = mark_at(Vector2(100, 90), {show_distance = true, distance_from = add(Node3D.new(), {}, screen)})
	marker.text = "Exit"
	check((await marked()).has_area(), "the marker is gone")
	check_equal(marker.get_setup_warnings().size(), 1, "the number of warnings")
	check_logged("Distance From is ignored")
