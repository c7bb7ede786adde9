extends "stage.gd"
## hold_frames. The game is a backdrop whose red counts its frames, and a film frame lasts four of them.

const READER = """shader_type canvas_item;
uniform sampler2D screen : hint_screen_texture;
void fragment() { COLOR = vec4(texture(screen, SCREEN_UV).rg, 1.0, 1.0); }"""
const HELD = [0, 0, 0, 0, 4, 4, 4, 4]
const LIVE = [0, 1, 2, 3, 4, 5, 6, 7]

var _hud


func before():
	super()
	# Slow enough that the limit in real time is never reached first.
	film.stock = only({frame_rate = 1.0, vignette_strength = 0.01})
	film.hold_frames = true
	film.reparent(add(CanvasLayer.new(), {layer = 2}, screen), false)
	_hud = add(ColorRect.new(), {size = Vector2(20, 20)}, add(CanvasLayer.new(), {layer = 4}, screen))


## The game frames that show in the picture, and on the HUD above the film.
func _shown(each_frame = func(_frame): pass):
	var shown = [[], []]
	var start = floorf(film.film_time) + 1.0
	for frame in 8:
		backdrop.color = Color8(20 + 20 * frame, 0, 0)
		_hud.color = backdrop.color
		film.film_time = start + frame / 4.0
		each_frame.call(frame)
		var image = await picture()
		for index in 2:
			var color = image.get_pixelv([Vector2i(60, 54), Vector2i(10, 10)][index])
			if screen.use_hdr_2d and renderer() != "gl_compatibility":
				color = color.linear_to_srgb()
			shown[index].append(roundi(color.r8 / 20.0) - 1)
	return shown


func _reader(layer):
	var material = Make.material(READER)
	return add(ColorRect.new(), {size = screen.size, material = material}, add(CanvasLayer.new(), {layer = layer}, screen))


func _group():
	return add(ColorRect.new(), {size = Vector2.ONE}, add(CanvasGroup.new(), {}, screen)).get_parent()


## The film then keeps the viewport's finished frame.
func _leave_only_a_group_below():
	_hud.reparent(screen)
	_group()


func test_holds_the_picture_and_not_what_is_above():
	for blend in BLENDS:
		film.blend = blend
		check_equal(await _shown(), [HELD, LIVE], "the frames shown")
	film.hold_frames = false
	check_equal(await _shown(), [LIVE, LIVE], "the frames shown without it")


func test_a_held_frame_is_the_frame_as_it_was_drawn():
	add_scenery()
	screen.size_2d_override = Vector2i(128, 72)
	screen.size_2d_override_stretch = true
	film.stock = FilmStock.built_in("home_movie")
	film.stock.frame_rate = 1.0
	for other_reader in [false, true]:
		if other_reader:
			_leave_only_a_group_below()
		var first = await picture_of_frame(3 + int(other_reader))
		backdrop.position.x -= 20.0
		check(same(await capture(screen, 2), first), "the frame changed, with another reader: %s" % other_reader)


func test_stops_holding_only_while_something_would_slow_the_hud():
	var below = _reader(1)
	check_equal(await _shown(), [HELD, LIVE], "the frames shown over a shader")
	below.free()
	var makers = {
		"a shader above": _reader.bind(3),
		"a copy below": func(): return add(BackBufferCopy.new(), {copy_mode = BackBufferCopy.COPY_MODE_VIEWPORT}, backdrop),
		"a CanvasGroup": _group,
		"a second film": func(): return add(FilmGrainRect.new(), {stock = film.stock}, film),
		"a blur": func(): return add(ScreenFocusController.new(), {effect = ScreenFocusController.EFFECT_BLUR}, screen),
	}
	for title in makers:
		var reader = makers[title].call()
		check_equal(await _shown(), [LIVE, LIVE], "the frames shown with " + title)
		reader.visible = false
		check_equal(await _shown(), [HELD, LIVE], "the frames shown with %s hidden" % title)
		reader.free()
	check_equal(await _shown(), [HELD, LIVE], "the frames shown once they are gone")


func test_finds_a_reader_among_many_nodes():
	for index in 700:
		add(Node2D.new(), {}, backdrop)
	check_equal(await _shown(), [HELD, LIVE], "the frames shown in a large scene")
	add(BackBufferCopy.new(), {copy_mode = BackBufferCopy.COPY_MODE_VIEWPORT}, backdrop.get_child(0))
	await frames(6)
	check_equal(await _shown(), [LIVE, LIVE], "the frames shown with a reader in it")


func test_holds_around_a_clipped_bar_in_the_hud_and_leaves_no_ghost_of_it():
	film.stock.tone_monochrome = 0.1
	var bar = add(ColorRect.new(), {position = Vector2(130, 80), size = Vector2(40, 8), clip_children = 1}, _hud)
	var fill = add(ColorRect.new(), {color = Color.GREEN, size = Vector2(50, 10)}, bar)
	check_equal(await _shown(), [HELD, LIVE], "the frames shown")
	var filmed = await picture_of_frame(20)
	fill.size.x = 10
	bar.size.x = 20
	for frame in 2:
		var image = await picture()
		for point in [Vector2i(160, 84), Vector2i(175, 89), Vector2i(126, 76)]:
			check_near(image.get_pixelv(point), filmed.get_pixel(100, 84), 0.01, "the picture at %s" % point)
		check_equal(image.get_pixel(135, 84), Color.GREEN, "the bar")


func test_a_spotlight_and_a_shader_with_an_include_do_not_stop_it():
	var sprite = add(ColorRect.new(), {material = ShaderMaterial.new()}, _hud)
	sprite.material.shader = load("res://tests/film/including.gdshader")
	add(ScreenFocusController.new(), {effect = ScreenFocusController.EFFECT_SPOTLIGHT, intensity = 0.001}, screen)
	check_equal(await _shown(), [HELD, LIVE], "the frames shown")


func test_survives_resizing_hdr_and_transparency():
	var resize = func(frame): screen.size.x += int(frame == 2)
	for other_reader in [false, true]:
		if other_reader:
			_leave_only_a_group_below()
		check_equal((await _shown(resize))[0], [0, 0, 2, 2, 4, 4, 4, 4], "the frames shown around a resize")
		var switch = func(frame): screen.use_hdr_2d = frame in range(2, 7)
		check_equal((await _shown(switch))[0], [0, 0, 2, 2, 4, 4, 4, 7], "the frames shown around a switch of hdr_2d")


func test_follows_a_windows_hdr_output():
	if not ClassDB.class_has_method("Window", "set_hdr_output_requested") or renderer() == "gl_compatibility":
		return skip("there is no HDR output here")
	screen.gui_embed_subwindows = true
	var window = add(Window.new(), {size = screen.size, borderless = true}, screen)
	for node in [backdrop, film.get_parent()]:
		node.reparent(window, false)
	_group().reparent(window, false)
	window.set("hdr_output_requested", true)
	backdrop.color = Color(0.02, 0.5, 0.0)
	var colors = []
	for time in [5.0, 5.25, 5.5]:
		film.film_time = time
		colors.append((await capture(window)).get_pixel(60, 54))
	check_near(colors[2].r, colors[0].r, colors[0].r * 0.05, "a dark colour, which 8 linear bits can't hold")


func test_keeps_a_transparent_viewport_clear_and_holds_only_what_it_shows_on():
	screen.transparent_bg = true
	backdrop.size = Vector2(100, 108)
	film.blend = MULTIPLY
	_hud.reparent(screen)
	check_equal((await _shown())[0], HELD, "the frames shown")
	check_equal((await picture()).get_pixel(150, 54).a, 0.0, "the alpha of the clear part")
	var frame = add(Control.new(), {position = Vector2(40, 0), size = Vector2(99, 99)}, film.get_parent())
	frame.clip_contents = true
	film.reparent(frame)
	check_equal(await _shown(), [HELD, LIVE], "the frames shown in a clipped film, and beside it")


func test_holds_a_transparent_viewport_under_its_hud():
	screen.transparent_bg = true
	backdrop.size = Vector2(100, 108)
	check_equal(await _shown(), [HELD, LIVE], "the frames shown")
	check_equal((await picture()).get_pixel(150, 54).a, 0.0, "the alpha of the clear part")


func test_the_picture_goes_on_in_a_pause_and_with_reduced_motion():
	film.playing = true
	film.stock.frame_rate = 30.0
	get_tree().paused = true
	await frames(2)
	backdrop.color = Color.RED
	await get_tree().create_timer(0.04).timeout
	check_near((await capture(screen, 2)).get_pixel(96, 54), Color.RED, 0.01, "the picture of a paused game")
	film.stock.frame_rate = 1.0
	FilmGrainRect.set_reduced_motion(true)
	check_equal(await _shown(), [LIVE, LIVE], "the frames shown with reduced motion")
	FilmGrainRect.set_reduced_motion(false)


func test_a_viewport_that_draws_on_request_shows_the_present():
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	film.hold_frames = false
	await frames()
	film.hold_frames = true
	await frames()
	screen.render_target_update_mode = SubViewport.UPDATE_ONCE
	check_near((await picture()).get_pixel(96, 54), GREY, 0.01, "the picture")
