extends "res://tests/focus/focus_case.gd"

const BLUR = ScreenFocusController.EFFECT_BLUR


func add_edge(screen, x):
	add_backdrop(screen)
	add(ColorRect.new(), {position = Vector2(x, 0), size = screen.size}, screen)


## The slope of a blurred edge is the blur's kernel.
func kernel(image, y):
	return range(image.get_width() - 1).map(func(x): return image.get_pixel(x + 1, y).g - image.get_pixel(x, y).g)


func deviation(weights):
	var moments = Vector3.ZERO
	for x in weights.size():
		var offset = x - weights.size() / 2.0
		moments += Vector3(1, offset, offset * offset) * weights[x]
	return sqrt(moments.z / moments.x - pow(moments.y / moments.x, 2))


func test_sigma_is_as_set_at_any_resolution():
	var cases = {
		Vector2i(480, 270): [8, 12, 30, 60, 100], Vector2i(1280, 720): [3, 12, 45], Vector2i(333, 591): [20, 70]
	}
	for size in cases:
		var screen = add_screen(size)
		add_edge(screen, size.x / 2 + 3)
		var focus = add_focus(screen, {effect = BLUR, blur_radius = 0, blur_falloff = 0, fixed_point = Vector2.ZERO})
		for strength in cases[size]:
			focus.blur_strength = strength
			var sigma = strength * mini(size.x, size.y) / 1080.0
			var measured = deviation(kernel(await capture(screen), size.y / 2))
			# Within 5% of the setting, any two renderers are within 10% of each other.
			check_near(measured, sigma, sigma * 0.05, "sigma at %s" % size)
		screen.free()


func test_a_blurred_edge_is_a_gaussians_with_no_blocks():
	var screen = add_screen(Vector2i(480, 270))
	add_edge(screen, 243)
	var focus = add_focus(screen, {effect = BLUR, blur_radius = 0, blur_falloff = 0, fixed_point = Vector2.ZERO})
	for sigma in [4.0, 11.0, 20.0]:
		focus.blur_strength = sigma * 4
		var image = await capture(screen)
		var worst = 0.0
		for x in 480:
			var gaussian = 1.0 / (1.0 + exp(-1.702 * (x + 0.5 - 243) / sigma))
			worst = maxf(worst, absf(image.get_pixel(x, 135).g - gaussian))
		check_between(worst, 0.0, 0.05, "the largest error at sigma %s" % sigma)


## An override runs on the whole screen, where the blur has a simpler shader for what is far from the targets.
func test_no_seam_shows_around_the_targets():
	var screen = add_screen(Vector2i(320, 180))
	add_backdrop(screen)
	for index in 12:
		add_panel(screen, Rect2(index * 27, index * 53 % 160, 14, 30))
	var targets = [Vector2(60, 60), Vector2(130, 70)].map(func(at): return add(Node2D.new(), {position = at}, screen))
	var focus = add_focus(screen, {effect = BLUR, extra_targets = targets, blur_radius = 60, blur_falloff = 120})
	for strength in [9, 30, 100]:
		focus.blur_strength = strength
		focus.shader_override = null
		var split = await capture(screen)
		focus.shader_override = load("res://addons/limelight/shaders/focus_blur.gdshader")
		var difference = split.compute_image_metrics(await capture(screen), false).max
		check_between(difference, 0, 2, "the difference at a strength of %d" % strength)


func test_the_sharp_area_is_round():
	var screen = add_screen(Vector2i(630, 270))
	var checks_image = Image.create_from_data(2, 2, false, Image.FORMAT_L8, [0, 255, 255, 0])
	var tiled = {texture = ImageTexture.create_from_image(checks_image), stretch_mode = TextureRect.STRETCH_TILE}
	add(TextureRect.new(), tiled.merged({size = screen.size}), screen)
	var plain = await capture(screen)
	add_focus(screen, {effect = BLUR, blur_radius = 320, blur_falloff = 0})
	var image = await capture(screen)
	for step in 12:
		var direction = Vector2.from_angle(step * TAU / 12)
		var inside = Vector2(315, 135) + direction * 78
		check_equal(image.get_pixelv(inside), plain.get_pixelv(inside), "the pixel inside")
		check_near(image.get_pixelv(inside + direction * 5).g, 0.5, 0.15, "the pixel outside")


## Each of the three changes the picture in a way that the others don't.
func test_composes_with_film_and_a_users_shader_in_every_order():
	var shader = Shader.new()
	shader.code = """shader_type canvas_item;
		uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;
		void fragment() { COLOR = vec4(textureLod(screen, SCREEN_UV, 0.0).rgb * vec3(1.0, 1.0, 0.0), 1.0); }"""
	var stock = FilmStock.built_in("35mm")
	stock.vignette_strength = 1.0
	for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]:
		for shares_a_layer in [false, true]:
			var screen = add_screen(Vector2i(192, 108))
			add_edge(screen, 96)
			var layer = null
			for place in 3:
				if order[place] == 0:
					add_focus(
						screen,
						{effect = BLUR, blur_strength = 60, blur_radius = 0, blur_falloff = 0, layer = place + 1}
					)
					layer = null
					continue
				if layer == null or not shares_a_layer:
					layer = add(CanvasLayer.new(), {layer = place + 1}, screen)
				if order[place] == 1:
					add(FilmGrainRect.new(), {stock = stock}, layer)
				else:
					add(ColorRect.new(), {size = screen.size, material = ShaderMaterial.new()}, layer).material.shader = shader
			var image = await capture(screen)
			var what = "in order %s, sharing %s," % [order, shares_a_layer]
			check_between(image.get_pixel(93, 40).g, 0.15, 0.5, what + " the blurred edge")
			check_between(image.get_pixel(188, 4).g, 0.0, 0.5, what + " the film's dark corner")
			check_near(image.get_pixel(120, 54), Color.YELLOW, 0.25, what + " the user's tint")
			screen.free()
