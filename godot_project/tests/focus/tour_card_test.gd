extends "res://tests/focus/tour_case.gd"
## The card's contents and place.

const LONG = "A long piece of advice that has to wrap. "
const COIN = [Vector2(-10, -10), Vector2(10, -10), Vector2(10, 10), Vector2(-10, 10)]


func test_the_card_is_beside_its_target_or_centred_and_fits_any_screen():
	for size in [Vector2i(390, 844), Vector2i(844, 300), Vector2i(320, 180), Vector2i(1920, 1080)]:
		var screen = add(SubViewport.new(), {size = size}, add(SubViewportContainer.new()))
		var target = add_button("corner", Vector2(10, 10), screen)
		tour.reparent(screen)
		var step = add_step(target, {text = LONG.repeat(2)})
		await start()
		var card = part("Card").get_global_rect()
		check(Rect2(Vector2.ZERO, size).encloses(card), "on %s the card is at %s" % [size, card])
		check(not card.intersects(target.get_global_rect()), "on %s it covers its target" % size)
		check(card.grow(70).intersects(target.get_global_rect()), "on %s it is far from its target" % size)
		step.target = null
		step.text = LONG.repeat(90)
		await frames(SETTLE)
		card = part("Card").get_global_rect()
		check(Rect2(Vector2.ZERO, size).encloses(card), "on %s a long card is at %s" % [size, card])
		check_near(card.get_center(), size / 2.0, 1.5, "the middle of a card with no target")
		check(card.encloses(part("Next").get_global_rect()), "on %s Next is off the card" % size)
		step.free()
		await frames(2)


func test_a_themes_large_font_leaves_a_target_in_the_middle_uncovered():
	for sizes in [[Vector2i(1920, 1080), 96], [Vector2i(1152, 648), 40], [Vector2i(640, 360), 24]]:
		var screen = add(SubViewport.new(), {size = sizes[0]}, add(SubViewportContainer.new()))
		var target = add(ColorRect.new(), {position = sizes[0] / 2 - Vector2i(20, 20), size = Vector2(40, 40)}, screen)
		tour.reparent(screen)
		tour.theme = Theme.new()
		tour.theme.default_font_size = sizes[1]
		var step = add_step(target, {text = LONG})
		await start()
		await frames(SETTLE)
		var card = part("Card").get_global_rect()
		check(Rect2(Vector2.ZERO, sizes[0]).encloses(card), "on %s the card is at %s" % [sizes[0], card])
		check(not card.intersects(target.get_global_rect()), "on %s the card at %s covers it" % [sizes[0], card])
		check_equal(part("Text").get_theme_font_size("normal_font_size"), sizes[1], "the text's size")
		step.free()
		await frames(2)


func test_it_keeps_to_a_free_edge_while_the_player_acts_on_a_thing_in_the_world():
	var screen = get_viewport().get_visible_rect()
	var coin = add(Polygon2D.new(), {polygon = COIN, position = screen.size * Vector2(0.5, 0.6)})
	var step = add_step(coin, {interactive = true})
	await start()
	for case in [[0.6, 0], [0.4, 0], [0.1, 1], [0.6, 1], [0.9, 0]]:
		coin.position.y = screen.size.y * case[0]
		await frames(SETTLE)
		var card = part("Card").get_global_rect()
		var margins = [card.position.y, screen.end.y - card.end.y]
		check_between(margins[case[1]], 0, 30, "the card's margin with the coin at a height of %s" % case[0])
	step.preferred_side = ScreenFocusController.CALLOUT_ABOVE
	await frames(SETTLE)
	check(part("Card").get_global_rect().grow(70).has_point(coin.position), "it is not at its preferred side")


func test_it_rests_while_its_target_bobs_and_follows_one_that_leaves():
	var coin = add(Polygon2D.new(), {polygon = COIN, position = Vector2(300, 100)})
	add_step(coin)
	await start()
	var places = {}
	for height in [104, 96, 100, 104, 96]:
		coin.position.y = height
		await frames(2)
		places[part("Card").position] = true
	check_equal(places.size(), 1, "the number of the card's places")
	coin.position.x += 100
	await frames(2)
	var card = part("Card").get_global_rect()
	check_near(card.get_center().x, coin.position.x, card.size.x / 50, "the card's middle")


func test_it_mirrors_for_right_to_left():
	[shop, map].map(add_step)
	await start()
	check_equal(middle(part("Next")).x < middle(part("Skip")).x, is_right_to_left, "whether Next is left of Skip")


func test_text_is_plain_unless_it_asks_for_bbcode_and_is_translated():
	var words = Translation.new()
	words.locale = TranslationServer.get_locale()
	words.add_message("KEY", "[b]Bold[/b]")
	words.add_message("{step} of {count}", "{count}:{step}")
	TranslationServer.add_translation(words)
	var step = add_step(shop, {text = "KEY"})
	add_step(map)
	await start()
	check_equal([part("Text").get_parsed_text(), part("Progress").text], ["[b]Bold[/b]", "2:1"], "the plain card")
	step.bbcode_enabled = true
	await frames(2)
	check_equal(part("Text").get_parsed_text(), "Bold", "the text as BBCode")
	TranslationServer.remove_translation(words)


func test_it_follows_the_games_theme():
	var theme = Theme.new()
	var panel = StyleBoxFlat.new()
	var button = StyleBoxFlat.new()
	theme.set_stylebox("panel", "PanelContainer", panel)
	theme.set_stylebox("normal", "Button", button)
	theme.set_color("font_color", "Label", Color.YELLOW)
	shop.reparent(add(Control.new(), {theme = theme}))
	add_step(shop)
	await start()
	check_equal(part("Card").get_theme_stylebox("panel"), panel, "the panel")
	check_equal(part("Next").get_theme_stylebox("normal"), button, "the button")
	check_equal(part("Title").get_theme_color("font_color"), Color.YELLOW, "the title's colour")


func test_a_theme_may_style_single_items_of_the_card_alone():
	var box = StyleBoxFlat.new()
	box.bg_color = Color.NAVY_BLUE
	for has_dark_card in [false, true]:
		tour.theme = Theme.new()
		tour.theme.set_stylebox("normal", "TourNext", box)
		for kind in ["TourTitle", "TourSkip"]:
			tour.theme.set_font_size("font_size", kind, 23)
		if has_dark_card:
			tour.theme.set_stylebox("panel", "TourCard", box)
		add_step(shop)
		add_step(map)
		await start()
		check_equal(part("Next").get_theme_stylebox("normal"), box, "the look of Next")
		for title in ["Title", "Skip"]:
			check_equal(part(title).get_theme_font_size("font_size"), 23, "the font size of " + title)
		var paper = part("Card").get_theme_stylebox("panel").bg_color.get_luminance()
		for ink in [part("Title").get_theme_color("font_color"), part("Text").get_theme_color("default_color")]:
			check(absf(ink.get_luminance() - paper) > 0.5, "%s can't be read on a card of %s" % [ink, paper])
		tour.skip()
		await frames(3)


func test_it_is_never_seen_stretched_as_its_hint_comes():
	add_step(shop)
	add_step(add(Node2D.new(), {position = Vector2(9000, 100)}))
	add_step(map)
	await start()
	var heights = []
	drive(func(_frame): heights.append(part("Card").size.y * signf(card_opacity())))
	for step in 2:
		tour.next()
		await settle()
	await hand.tap_key(KEY_ESCAPE)
	check(shows("Hint"), "the card doesn't say how to skip")
	check_near(heights.max(), heights[-1], 2.0, "the greatest height that showed")


func test_a_card_scene_is_filled_and_connected_by_its_names():
	var card = VBoxContainer.new()
	for node in [[Label, "Title"], [Label, "Text"], [ProgressBar, "Progress"], [Button, "Next"]]:
		add(node[0].new(), {name = node[1], custom_minimum_size = Vector2(60, 20)}, card).owner = card
	tour.card_scene = PackedScene.new()
	tour.card_scene.pack(card)
	card.free()
	[shop, map].map(add_step)
	await start()
	check_equal([part("Title").text, part("Text").text, part("Progress").ratio], ["Title", "Text", 0.5], "the card")
	await press("Next")
	check_equal(tour.get_step_index(), 1, "the step")
	tour.card_scene = PackedScene.new()
	await until(shows.bind("Card"), "the built-in card stood in for an empty scene")
	check_logged("card_scene has no Control")


func test_a_running_tour_saves_and_copies_only_its_steps():
	add_step(shop).owner = tour
	await start()
	# Godot 4.4 copies the card too, and the copy lets it go once it is in the tree.
	var copy = add(tour.duplicate())
	await frames(2)
	check_equal(copy.get_child_count(true), 1, "the copy's children")
	var scene = PackedScene.new()
	scene.pack(tour)
	check_equal(scene.get_state().get_node_count(), 2, "the nodes saved")
