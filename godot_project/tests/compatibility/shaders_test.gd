extends "res://tests/support/test_case.gd"
## A copy of each shader that `shader_override` can replace must draw what the node draws by itself.

const SHIPPED = "res://addons/limelight/shaders/"
const SIZE = Vector2i(96, 64)
const FOCUS = {
	focus_crosshair = {effect = ScreenFocusController.EFFECT_CROSSHAIR, crosshair_color = Color.RED},
	focus_blur = {effect = ScreenFocusController.EFFECT_BLUR, blur_radius = 8.0, blur_falloff = 8.0},
	focus_wipe = {effect = ScreenFocusController.EFFECT_WIPE, intensity = 0.6},
	focus_wipe_mask = {effect = ScreenFocusController.EFFECT_WIPE, wipe_shape = 3, intensity = 0.8},
	focus_spotlight = {effect = ScreenFocusController.EFFECT_SPOTLIGHT, spotlight_radius = 12.0},
	focus_desaturate = {effect = 3, spotlight_radius = 12.0, spotlight_desaturation = 1.0},
}


func test_a_copy_of_a_films_shader_draws_what_the_film_does():
	for title in ["film_full", "film_halation", "film_multiply"]:
		# A copy blurs its halation with the screen's mipmaps, and the node does not. They agree to half a level, on a
		# screen that is large enough to have the mipmaps.
		var has_halation = title == "film_halation"
		var screen = _chequered_screen(SIZE * 6 if has_halation else SIZE)
		var stock = FilmStock.new()
		stock.vignette_strength = 1.0
		stock.halation_strength = float(has_halation)
		var properties = {stock = stock, playing = false, blend = int(title == "film_multiply")}
		var film = add(FilmGrainRect.new(), properties, screen)
		await _check_copy(title, screen, film, "intensity", 0.015 if has_halation else 0.001)


func test_a_copy_of_a_focus_shader_draws_what_the_controller_does():
	var mask = Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	mask.fill_rect(Rect2i(2, 5, 12, 6), Color.WHITE)
	for title in FOCUS:
		var screen = _chequered_screen()
		var target = add(Node2D.new(), {position = Vector2(40, 30)}, screen)
		var properties = FOCUS[title].merged({target = target, wipe_mask = ImageTexture.create_from_image(mask)})
		await _check_copy(title, screen, add(ScreenFocusController.new(), properties, screen), "intensity")


func test_a_copy_of_the_projectors_shader_draws_what_the_projector_does():
	var screen = add_screen(SIZE, {positional_shadow_atlas_size = 256})
	add(Camera3D.new(), {position = Vector3(0, 0, 3)}, screen)
	add(MeshInstance3D.new(), {mesh = QuadMesh.new(), scale = Vector3(9, 9, 1)}, screen)
	var properties = {position = Vector3(0, 0, 4), light_energy = 4.0, source_viewport = _chequered_screen()}
	var light = add(ProjectorSpotLight.new(), properties, screen)
	# The light gives a user's shader its whole texture, and its own shader only the frame's part.
	await _check_copy("projector_gate", screen, light, "light_energy", 0.03)


## `strength` is the property that turns the node's effect off at 0.
func _check_copy(title, screen, node, strength, tolerance = 0.001):
	var code = load(SHIPPED + title + ".gdshader").code
	var own = await capture(screen, 3)
	node.shader_override = Make.shader(code)
	var copied = await capture(screen, 3)
	# WebGL refuses a shader that it can tell draws nothing, so the condition is no constant.
	var blank = "void fragment() { if (FRAGCOORD.x > -1.0) { discard; }"
	node.shader_override = Make.shader(code.replace("void fragment() {", blank))
	var edited = await capture(screen, 3)
	node.set(strength, 0.0)
	var effect = _difference(own, await capture(screen, 3))
	check(effect > 0.005, "%s changes the picture by only %s" % [title, effect])
	check_between(_difference(own, copied) / effect, 0.0, tolerance, "how far the copy of %s is off" % title)
	check(_difference(own, edited) / effect > 0.5, "an edit to the copy of %s does not show" % title)
	screen.queue_free()


func _chequered_screen(size = SIZE):
	var screen = add_screen(size, {disable_3d = true})
	var squares = Image.create_empty(12, 8, false, Image.FORMAT_RGB8)
	for index in 96:
		var at = Vector2i(index % 12, floori(index / 12.0))
		squares.set_pixelv(at, Color(0.9, 0.7, 0.3) if (at.x + at.y) % 2 else Color(0.2, 0.4, 0.8))
	var properties = {size = size, texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST}
	add(TextureRect.new(), properties.merged({texture = ImageTexture.create_from_image(squares)}), screen)
	return screen


func _difference(one, other):
	one.convert(Image.FORMAT_RGB8)
	other.convert(Image.FORMAT_RGB8)
	var bytes = [one.get_data(), other.get_data()]
	var sum = 0
	for index in bytes[0].size():
		sum += absi(bytes[0][index] - bytes[1][index])
	return sum / 255.0 / bytes[0].size()
