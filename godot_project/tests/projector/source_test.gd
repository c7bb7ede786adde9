extends "res://tests/projector/stage.gd"
## Every kind of source, and what happens to one while it is projected.

const COLORS = [Color.RED, Color.GREEN, Color.BLUE]
const CLIP = "res://tests/projector/red_then_blue.ogv"


func _check_live(target, what, uv = MIDDLE, aspect = 2.0):
	for color in [Color.GREEN, Color.BLUE]:
		target.color = color
		check_hue(color_at(await picture(), uv, aspect), color, what)


func _content(color):
	var rect = ColorRect.new()
	rect.color = color
	rect.set_anchors_preset(Control.PRESET_FULL_RECT)
	return packed(rect)


func _check_lag(backend, lag):
	light.backend = backend
	await frames(SETTLE)
	for frame in 5:
		paint.color = COLORS[frame % 3]
		var shown = color_at(await picture(1), MIDDLE)
		if frame >= lag:
			check_hue(shown, COLORS[(frame - lag) % 3], "frame %d" % frame)


func test_only_a_rebuild_of_the_atlas_lags():
	for backend in back_ends():
		await _check_lag(backend, 0)
	ProjectSettings.set_setting(ATLAS_UPDATES, REBUILD)
	for backend in back_ends():
		await _check_lag(backend, 1 if backend == ENGINE else 0)


func test_a_source_deep_in_the_tree_has_no_more_lag():
	screen.reparent(add_screen())
	light.frame_defocus = 0.1
	for backend in back_ends():
		await _check_lag(backend, 0)


func test_auto_picks_direct_only_on_compatibility():
	check_equal(light.get_active_backend(), back_ends()[0], "the back end")
	await check_shows(Color.WHITE, "the wall")


func test_the_first_frame_has_the_picture():
	light.free()
	for backend in back_ends():
		var first = add_light({backend = backend})
		add_card(Color.GREEN, first)
		for frame in 3:
			await check_shows(Color.GREEN, "frame %d" % frame, 1)
		first.free()


func test_shadows_and_the_update_mode_need_no_care():
	light.shadow_enabled = false
	for backend in back_ends():
		light.backend = backend
		for mode in [SubViewport.UPDATE_DISABLED, SubViewport.UPDATE_ONCE, SubViewport.UPDATE_ALWAYS]:
			card.render_target_update_mode = mode
			await _check_live(paint, "update mode %d" % mode)
			check_equal(card.render_target_update_mode, mode, "the user's update mode")


func test_a_source_draws_by_its_own_mode_once_the_light_is_gone():
	card.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	await frames(SETTLE)
	light.free()
	await frames(SETTLE)
	paint.color = Color.RED
	check_equal((await capture(card)).get_pixel(0, 0), Color.RED, "the source")


func test_a_hosted_scene_is_live_and_can_be_swapped():
	light.source_viewport = null
	light.content_size = CARD_SIZE
	for backend in back_ends():
		light.backend = backend
		light.content_scene = _content(Color.RED)
		await check_shows(Color.RED, "a new scene")
		await _check_live(light.get_content(), "the hosted scene")
	light.content_scene = null
	await check_shows(Color.BLACK, "no scene")


func test_two_lights_share_a_source():
	light.position.y = 1.2
	var other = add_light({source_viewport = card, position = Vector3(0, -1.2, THROW)})
	for backend in back_ends():
		light.backend = backend
		for other_backend in back_ends():
			other.backend = other_backend
			await _check_live(paint, "the upper light", Vector2(0.5, 0))
			await _check_live(paint, "the lower light", Vector2(0.5, 1))
	other.free()
	await _check_live(paint, "the light that is left", Vector2(0.5, 0))


func test_it_stays_live_through_a_resize_a_swap_and_leaving_the_tree():
	for backend in back_ends():
		light.backend = backend
		light.source_viewport = card
		await frames(SETTLE)
		card.size *= 3
		await _check_live(paint, "a resized source")
		light.source_viewport = add_card(Color.RED)
		await check_shows(Color.RED, "another source")
		screen.remove_child(light)
		await check_shows(Color.BLACK, "a light out of the tree", 1)
		screen.add_child(light)
		await _check_live(light.source_viewport.get_child(0), "a light back in the tree")


func test_a_freed_source_goes_dark_quietly():
	light.beam_enabled = true
	light.beam_density = 0.001
	for backend in back_ends():
		light.backend = backend
		light.source_viewport = add_card(Color.RED)
		await check_shows(Color.RED, "the source")
		light.source_viewport.free()
		check_equal(lit_rect(await picture(1), 0.0), Rect2i(), "the lit area")
		check_equal(light.source_viewport, null, "source_viewport")
	light.source_texture = Make.filled_texture(Color.GREEN)
	await check_shows(Color.GREEN, "the next source")


func test_a_light_that_never_had_a_source_shows_a_white_frame():
	light.free()
	light = add_light()
	await check_shows(Color.WHITE, "the wall")


func test_an_hdr_source_gives_the_same_light():
	paint.color = Color(0.7, 0.5, 0.3)
	for backend in back_ends():
		light.backend = backend
		card.use_hdr_2d = false
		var plain = color_at(await picture(), MIDDLE)
		check(plain.r > 0.3, "the wall is lit")
		card.use_hdr_2d = true
		check_near(color_at(await picture(), MIDDLE), plain, 0.02, "the wall")


func test_image_and_atlas_textures():
	light.source_viewport = null
	var image = Make.filled_texture(Color.RED, Vector2i(64, 64)).get_image()
	image.fill_rect(Rect2i(32, 0, 32, 64), Color.GREEN)
	var atlas = AtlasTexture.new()
	atlas.atlas = ImageTexture.create_from_image(image)
	for backend in back_ends():
		light.backend = backend
		light.source_texture = Make.filled_texture(Color.RED)
		await check_shows(Color.RED, "an ImageTexture")
		light.source_texture.update(Make.filled_texture(Color.BLUE).get_image())
		await check_shows(Color.BLUE, "an updated ImageTexture")
		light.source_texture = atlas
		for region in [[Rect2(4, 8, 24, 12), Color.RED], [Rect2(36, 8, 24, 12), Color.GREEN]]:
			atlas.region = region[0]
			var shown = await picture()
			for uv in [Vector2(0.05, 0.1), Vector2(0.95, 0.9)]:
				check_hue(color_at(shown, uv), region[1], "an AtlasTexture's region")


func test_an_animated_texture():
	var animated = AnimatedTexture.new()
	animated.frames = COLORS.size()
	animated.pause = true
	for frame in COLORS.size():
		animated.set_frame_texture(frame, Make.filled_texture(COLORS[frame]))
	light.source_viewport = null
	light.source_texture = animated
	for backend in back_ends():
		light.backend = backend
		for frame in COLORS.size():
			animated.current_frame = frame
			await check_shows(COLORS[frame], "frame %d" % frame)


func test_source_video_plays_loops_and_obeys_its_player():
	if lacks("VideoStreamTheora"):
		return
	light.source_viewport = null
	check_equal(light.get_video_player(), null, "the player of no video")
	light.source_video = load(CLIP)
	var player = light.get_video_player()
	check(player.is_playing() and player.loop and not player.visible, "it plays by itself, in a loop, unseen")
	check_equal(light.get_setup_warnings().size(), 0, "warnings")
	for backend in back_ends():
		light.backend = backend
		await _check_plays(player)
	light.source_texture = Make.filled_texture(Color.GREEN)
	await check_shows(Color.GREEN, "a source that comes first")
	check(not player.is_playing(), "a video that is not projected stops")
	light.source_video_loop = false
	light.source_video_autoplay = false
	light.source_texture = null
	check(light.get_video_player() == player and not (player.is_playing() or player.loop), "it waits to be played")
	check_equal(light.get_child_count(), 0, "children")


func test_a_games_own_update_once_is_not_cancelled():
	light.refresh_mode = MANUAL
	card.render_target_update_mode = SubViewport.UPDATE_ONCE
	for color in COLORS:
		light.refresh()
		await frames()
		paint.color = color
		card.render_target_update_mode = SubViewport.UPDATE_ONCE
		check_equal((await capture(card)).get_pixel(0, 0), color, "the viewport")


func test_a_video_in_a_viewport_and_as_a_texture():
	if lacks("VideoStreamTheora"):
		return
	var stream = load(CLIP)
	var player = add(VideoStreamPlayer.new(), {stream = stream, expand = true, size = CARD_SIZE}, card)
	for backend in back_ends():
		light.backend = backend
		for source in [card, null]:
			light.source_viewport = source
			light.source_texture = null if source else player.get_video_texture()
			await _check_plays(player)


## The clip is red for half a second, then blue.
func _check_plays(player):
	player.stop()
	player.play()
	for color in [Color.RED, Color.BLUE]:
		var give_up = get_tree().create_timer(3.0)
		while give_up.time_left > 0.0:
			await frames()
			var image = player.get_video_texture().get_image()
			if image != null and hue_of(image.get_pixel(8, 8)) == color:
				break
		player.paused = true
		await check_shows(color, "the video")
		player.paused = false


func test_a_viewport_texture_and_the_lights_own_projector_slot():
	light.source_viewport = null
	light.source_texture = card.get_texture()
	card.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	paint.color = Color.GREEN
	await check_shows(Color.GREEN, "a ViewportTexture", 3)
	light.source_texture = null
	light.light_projector = Make.filled_texture(Color.RED)
	await check_shows(Color.RED, "light_projector")


func test_content_that_sees_its_own_projector_draws_a_tunnel():
	card.disable_3d = false
	card.world_3d = screen.find_world_3d()
	card.transparent_bg = false
	paint.size = Vector2(128, 24)
	paint.color = Color.RED
	add(Camera3D.new(), {position = Vector3(0, 0, 3), environment = environment}, card)
	light.beam_enabled = true
	light.beam_density = 0.001
	for backend in back_ends():
		light.backend = backend
		var image = await picture(5)
		check_hue(color_at(image, Vector2(0.5, 0.1)), Color.RED, "the picture")
		check_hue(color_at(image, Vector2(0.5, 0.42)), Color.RED, "the picture in the picture")
		check_hue(color_at(image, Vector2(0.1, 0.42)), Color.BLACK, "beside it")


func test_a_light_can_project_the_viewport_that_it_is_in():
	add(ColorRect.new(), {color = Color.GREEN, size = Vector2(160, 16)}, screen)
	light.source_viewport = screen
	for backend in back_ends():
		light.backend = backend
		check_hue(color_at(await picture(4), Vector2(0.5, 0.06), 4.0 / 3.0), Color.GREEN, "the screen's own banner")


func test_what_nothing_was_drawn_on_gives_no_light():
	card.transparent_bg = false
	paint.size = Vector2(CARD_SIZE) * Vector2(0.5, 1)
	for backend in back_ends():
		light.backend = backend
		var image = await picture()
		check_hue(color_at(image, Vector2(0.25, 0.5)), Color.WHITE, "the painted half")
		check_equal(color_at(image, Vector2(0.75, 0.5)).v, 0.0, "the bare half")
	light.free()
	card.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var bare = (await capture(card, 2)).get_pixel(100, 10)
	check_near(bare, RenderingServer.get_default_clear_color(), 0.01, "the viewport once it is not projected")
