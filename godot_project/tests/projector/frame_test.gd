extends "res://tests/projector/stage.gd"
## The shape of the picture on the wall.

const CORNERS = {
	Vector2(0, 0): Color.RED, Vector2(1, 0): Color.GREEN, Vector2(0, 1): Color.BLUE, Vector2(1, 1): Color.YELLOW
}


func _paint_corners():
	for corner in CORNERS:
		add_patch(Rect2(corner * 0.88, Vector2(0.12, 0.12)), CORNERS[corner])


func _check_corners(image, flip, aspect = 2.0):
	for corner in CORNERS:
		var uv = (corner - flip).abs().lerp(MIDDLE, 0.1)
		check_hue(color_at(image, uv, aspect), CORNERS[corner], "corner %s, flipped by %s" % [corner, flip])


func test_four_corners_show_the_right_way_up_and_flip():
	_paint_corners()
	for backend in back_ends():
		light.backend = backend
		for flip in CORNERS:
			light.frame_flip_h = flip.x == 1
			light.frame_flip_v = flip.y == 1
			_check_corners(await picture(), flip)


func test_the_picture_keeps_its_aspect_and_is_dark_outside():
	for backend in back_ends():
		light.backend = backend
		for size in [Vector2i(128, 64), Vector2i(64, 64), Vector2i(60, 100)]:
			card.size = size
			var corner = camera.unproject_position(on_wall(Vector2.ZERO, size.aspect()))
			var image = await picture()
			var lit = lit_rect(image)
			check_near(Vector2(lit.position), corner, 1.5, "the top left of a %s picture" % size)
			check_near(Vector2(lit.end), Vector2(screen.size) - corner, 1.5, "its bottom right")
			# The engine reads a light's picture from mipmaps, which spread its edge.
			check(lit.grow(2).encloses(lit_rect(image, 0.02)), "there is light outside a %s picture" % size)


func test_a_circle_is_round():
	paint.color = Color.BLACK
	var disc = add(Node2D.new(), {}, card)
	disc.draw.connect(func(): disc.draw_circle(Vector2(90, 32), 28, Color.WHITE))
	for backend in back_ends():
		light.backend = backend
		var lit = lit_rect(await picture())
		check(lit.size.x > 30 and absi(lit.size.x - lit.size.y) <= 1, "the circle is %s" % lit.size)


func test_the_frame_is_evenly_lit():
	for backend in back_ends():
		light.backend = backend
		var image = await picture()
		for uv in [Vector2(0.04, 0.07), Vector2(0.96, 0.5), Vector2(0.3, 0.93)]:
			var ratio = brightness(color_at(image, uv)) / brightness(color_at(image, MIDDLE))
			check_between(ratio, 0.92, 1.08, "light at %s over light in the middle" % uv)


func test_a_round_gobo_fills_the_cone():
	light.frame_shape = ProjectorSpotLight.FRAME_ROUND
	var radius = THROW * tan(deg_to_rad(30.0))
	for backend in back_ends():
		light.backend = backend
		var image = await picture()
		for step in 8:
			var rim = Vector3(radius, 0, 0).rotated(Vector3.BACK, step * TAU / 8)
			check_hue(seen_at(image, rim * 0.92), Color.WHITE, "inside the rim")
			check_hue(seen_at(image, rim * 1.04), Color.BLACK, "outside the rim")


func test_softness_fades_the_edge_only():
	for backend in back_ends():
		light.backend = backend
		light.frame_softness = 0.0
		var crisp = await picture()
		light.frame_softness = 0.6
		var soft = await picture()
		check_between(count_in_row(crisp, 60, 0.05, 0.6), 0, 4, "half-lit pixels of a crisp frame")
		check_between(count_in_row(soft, 60, 0.05, 0.6), 12, 30, "half-lit pixels of a soft frame")
		check_near(color_at(soft, MIDDLE), color_at(crisp, MIDDLE), 0.02, "the middle")


func test_keystone_widens_one_side():
	for backend in back_ends():
		light.backend = backend
		light.frame_keystone = Vector2(0.6, 0)
		var image = await picture()
		var lit = lit_rect(image)
		var ratio = float(count_in_row(image, lit.position.y + 2, 0.3)) / count_in_row(image, lit.end.y - 3, 0.3)
		check_between(ratio, 1.25, 1.5, "the top's width over the bottom's")
		light.frame_keystone = Vector2(0, 0.6)
		image = await picture()
		image.rotate_90(CLOCKWISE)
		lit = lit_rect(image)
		ratio = float(count_in_row(image, lit.end.y - 3, 0.3)) / count_in_row(image, lit.position.y + 2, 0.3)
		check_between(ratio, 1.25, 1.5, "the right side's height over the left's")


func test_defocus_blurs_and_keeps_the_light():
	add_patch(Rect2(0, 0, 0.5, 1), Color.BLACK)
	camera.fov = 8
	for backend in back_ends():
		light.backend = backend
		light.frame_defocus = 0.0
		var sharp = await picture()
		light.frame_defocus = 1.0
		var blurred = await picture()
		check_between(count_in_row(sharp, 60, 0.1, 0.65), 0, 6, "the sharp edge's width")
		check_between(count_in_row(blurred, 60, 0.1, 0.65), 12, 30, "the blurred edge's width")
		check_near(blurred.get_pixel(150, 60), sharp.get_pixel(150, 60), 0.03, "the white part")


func test_transparent_content_gives_no_light():
	paint.color = Color(1, 1, 1, 0)
	add_patch(Rect2(0.4, 0, 0.3, 1), Color(1, 1, 1, 0.5))
	add_patch(Rect2(0.7, 0, 0.3, 1), Color.WHITE)
	for backend in back_ends():
		light.backend = backend
		var image = await picture()
		check_equal(color_at(image, Vector2(0.2, 0.5)).v, 0.0, "the transparent part")
		check_between(color_at(image, Vector2(0.55, 0.5)).v, 0.25, 0.5, "the half transparent part")
		check_hue(color_at(image, Vector2(0.85, 0.5)), Color.WHITE, "the opaque part")


func test_a_shader_override_replaces_the_gate():
	var shader = Shader.new()
	shader.code = """shader_type canvas_item;
		render_mode blend_disabled;
		uniform sampler2D picture;
		void fragment() { COLOR = vec4(texture(picture, UV).bgr, 1.0); }"""
	paint.color = Color.RED
	light.shader_override = shader
	for backend in back_ends():
		light.backend = backend
		await check_shows(Color.BLUE, "red with its channels swapped")


func test_the_nearest_filter_keeps_pixels_square():
	var image = Make.filled_texture(Color.WHITE, Vector2i(4, 2)).get_image()
	image.fill_rect(Rect2i(0, 0, 2, 2), Color.BLACK)
	light.source_viewport = null
	light.source_texture = ImageTexture.create_from_image(image)
	camera.fov = 20
	for backend in back_ends():
		light.backend = backend
		light.frame_filter = ProjectorSpotLight.FILTER_LINEAR
		check_between(count_in_row(await picture(), 60, 0.1, 0.65), 20, 60, "the width of a blended edge")
		light.frame_filter = ProjectorSpotLight.FILTER_NEAREST
		var sharp = await picture()
		check_between(count_in_row(sharp, 60, 0.1, 0.65), 0, 1, "the width of a sharp edge")
		check_near(count_in_row(sharp, 60, 0.3), 80, 1, "the width of the white half")
