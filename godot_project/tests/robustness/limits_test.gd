extends "res://tests/support/test_case.gd"
## Set-ups that could hang the game or exhaust the GPU.

var _screen
var _card
var _light


func before():
	_screen = add_screen(Vector2i(64, 48), {positional_shadow_atlas_size = 256})
	add(Camera3D.new(), {position = Vector3(0, 0, 2), environment = Environment.new()}, _screen)
	_screen.get_camera_3d().environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	add(MeshInstance3D.new(), {mesh = QuadMesh.new(), scale = Vector3(9, 9, 9)}, _screen)
	_card = add(SubViewport.new(), {size = Vector2i(32, 32)}, _screen)
	add(ColorRect.new(), {color = Color.RED, size = Vector2(8192, 8192)}, _card)
	var properties = {position = Vector3(0, 0, 2), light_energy = 3.0, frame_resolution = 64, source_viewport = _card}
	_light = add(ProjectorSpotLight.new(), properties, _screen)


func test_a_projector_may_see_its_own_picture_also_threaded():
	add(Camera3D.new(), {position = Vector3(0, 0, 2)}, _card)
	_light.beam_enabled = true
	for backend in [ProjectorSpotLight.BACKEND_AUTO, ProjectorSpotLight.BACKEND_DIRECT]:
		_light.backend = backend
		await _check_follows("a source that films the light")
	_light.source_viewport = _screen
	await frames(4)
	_light.source_viewport = _card
	await _check_follows("a source after the light's own viewport")


func test_sources_from_2_to_8192_pixels_are_projected():
	_card.disable_3d = true
	for size in [Vector2i(2, 2), Vector2i(8192, 2048), Vector2i(2048, 8192)]:
		_card.size = size
		await _check_follows("a source of %s" % size)


func test_a_content_size_past_the_limit_is_refused_once():
	var size = _light.content_size
	for refused in [Vector2i(8192, 8192), Vector2i(1, 64), Vector2i(-5, 64)]:
		_light.content_size = refused
		check_equal(_light.content_size, size, "content_size after %s" % refused)
	check("4096" in check_logged("is refused"), "the warning does not state the limit")
	await _check_follows("the light after a refusal")


func test_film_and_focus_draw_over_a_projector_also_threaded():
	add(FilmGrainRect.new(), {stock = FilmStock.built_in("16mm")}, _screen)
	var focus = add(ScreenFocusController.new(), {effect = ScreenFocusController.EFFECT_BLUR}, _screen)
	await _check_follows("the light under film and blur")
	focus.effect = ScreenFocusController.EFFECT_WIPE
	focus.wipe_color = Color.BLUE
	check_equal((await capture(_screen, 3)).get_pixel(32, 24), Color.BLUE, "the closed wipe")


## With a render thread, the engine logs a warning on every frame for a game that keeps waiting for it.
func test_lights_answer_on_every_frame_in_silence_also_threaded_on_compatibility():
	_light.interactive = true
	_light.bounce_energy = 1.0
	var sun = add(ProjectorDirectionalLight.new(), {source_viewport = _card, shadow_enabled = true}, _screen)
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	var flat = add(ProjectorLight2D.new(), {source_viewport = _card, position = Vector2(20, 20)}, _screen)
	var questions = [
		_light.get_light_at.bind(Vector3.ZERO), sun.get_light_at.bind(Vector3.ZERO), flat.get_light_at.bind(flat.position)
	]
	for color in [Color.BLACK, Color.RED]:
		_card.get_child(0).color = color
		for frame in 12:
			await get_tree().process_frame
			_light.position.x += 0.001
			questions.map(func(question): return question.call())
		for question in questions:
			check_equal(question.call().r > 0.1, color == Color.RED, "whether %s is lit" % question.get_object())


## Once a game has waited on several frames in a row, the engine warns of each further wait, whoever's it is.
func test_a_light_adds_no_warning_to_a_game_that_waits_for_the_renderer_also_threaded():
	await _check_follows("the light")
	for frame in 30:
		RenderingServer.viewport_get_update_mode(_screen.get_viewport_rid())
		await get_tree().process_frame
	excuse_logged("Call to viewport_get_update_mode")
	check_equal(engine_log.peek(), [], "the rest of the log")
	await frames(2)


func _check_follows(what):
	for color in [Color.GREEN, Color.RED]:
		_card.get_child(0).color = color
		var seen = (await capture(_screen, 4)).get_pixel(32, 24)
		check(seen.s > 0.4 and absf(angle_difference(seen.h * TAU, color.h * TAU)) < 0.5, "%s gives %s" % [what, seen])
