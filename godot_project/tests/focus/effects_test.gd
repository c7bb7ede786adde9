extends "res://tests/focus/focus_case.gd"

const WIPE = ScreenFocusController.EFFECT_WIPE
const SPOTLIGHT = ScreenFocusController.EFFECT_SPOTLIGHT

var screen
var backdrop


## A length of 4 in a property is one pixel here.
func before():
	screen = add_screen(Vector2i(630, 270))
	backdrop = add_backdrop(screen, Color.WHITE)


func is_all(image, color):
	var flat = image.duplicate()
	flat.fill(color)
	return flat.get_data() == image.get_data()


## How far from `center` the red channel first falls under a half.
func open_length(image, center, angle):
	for step in 2000:
		var point = center + Vector2.from_angle(angle) * step * 0.25
		if not Rect2(Vector2.ZERO, image.get_size()).has_point(point) or image.get_pixelv(point).r < 0.5:
			return step * 0.25
	return INF


func keyhole():
	var image = Image.create_empty(64, 128, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 32, 64, 48), Color.BLACK)
	image.fill_rect(Rect2i(24, 32, 16, 96), Color.BLACK)
	return ImageTexture.create_from_image(image)


func test_every_wipe_is_exact_at_both_ends_and_never_idle():
	var focus = add_focus(screen, {effect = WIPE, wipe_mask = keyhole()})
	for shape in 4:
		focus.wipe_shape = shape
		focus.fixed_point = Vector2(315.5, 135.5) / Vector2(screen.size) if shape % 2 == 0 else Vector2(0.1, 0.8)
		focus.intensity = 0.0
		var last = await capture(screen)
		check(is_all(last, Color.WHITE), "shape %d is open at 0" % shape)
		for intensity in [0.03, 0.5, 0.97, 1.0]:
			focus.intensity = intensity
			var image = await capture(screen)
			check(image.get_data() != last.get_data(), "shape %d moves up to %s" % [shape, intensity])
			last = image
		check(is_all(last, Color.BLACK), "shape %d is shut at 1" % shape)


func test_the_shapes_of_the_hole():
	var focus = add_focus(screen, {effect = WIPE, intensity = 0.75, wipe_mask = keyhole()})
	var center = Vector2(screen.size) / 2
	for shape in 3:
		focus.wipe_shape = shape
		var image = await capture(screen)
		var across = open_length(image, center, 0)
		check_between(across, 50, 130, "the hole's width")
		check_near(open_length(image, center, PI / 2), across, 1.0, "the hole's height")
		check_near(open_length(image, center, PI / 4), across * [1, sqrt(0.5), sqrt(2)][shape], 1.5, "its diagonal")
	focus.wipe_shape = ScreenFocusController.WIPE_MASK
	focus.intensity = 0.9
	var masked = await capture(screen)
	var down = open_length(masked, center, PI / 2)
	check_near(open_length(masked, center, -PI / 2), down / 2, 1.5, "the keyhole's head")
	check_near(open_length(masked, center, 0), down / 2, 1.5, "the keyhole's width")


func test_a_mask_that_is_shut_in_the_middle_gives_a_circle():
	var black = ImageTexture.create_from_image(Image.create_empty(8, 8, false, Image.FORMAT_RGB8))
	var focus = add_focus(screen, {effect = WIPE, intensity = 0.75, wipe_shape = 3, wipe_mask = black})
	check_equal((await capture(screen, 3)).get_pixel(315, 135), Color.WHITE, "the middle")
	check_logged("not open in its centre")
	check_equal(focus.get_setup_warnings().size(), 1, "the number of warnings")


func test_a_mask_with_no_pixels_says_so_and_gives_a_circle():
	add_focus(screen, {effect = WIPE, intensity = 0.75, wipe_shape = 3, wipe_mask = AtlasTexture.new()})
	check_equal((await capture(screen, 3)).get_pixel(315, 135), Color.WHITE, "the middle")
	check_logged("has no pixels to read")


func test_the_wipes_colour_border_and_soft_edge():
	var focus = add_focus(screen, {effect = WIPE, intensity = 0.75, wipe_color = Color.BLUE})
	var edge = 315 + int(open_length(await capture(screen), Vector2(315, 135), 0))
	focus.wipe_border = 40
	focus.wipe_border_color = Color.GREEN
	var image = await capture(screen)
	var across = [-2, 2, 8, 12].map(func(step): return image.get_pixel(edge + step, 135))
	check_equal(across, [Color.WHITE, Color.GREEN, Color.GREEN, Color.BLUE], "the colours across the border")
	focus.wipe_border = 0
	focus.wipe_softness = 80
	check_near((await capture(screen)).get_pixel(edge + 10, 135).r, 0.5, 0.1, "the middle of the soft edge")


func test_the_crosshairs_thickness_glow_and_gap():
	backdrop.color = Color.BLACK
	var focus = add_focus(screen, {crosshair_color = Color.GREEN, crosshair_thickness = 24, crosshair_glow = 0})
	var image = await capture(screen)
	check_equal(range(300, 330).filter(func(x): return image.get_pixel(x, 5) == Color.GREEN).size(), 6, "the width")
	check_equal([image.get_pixel(315, 135), image.get_pixel(320, 5)], [Color.GREEN, Color.BLACK], "centre and side")
	focus.crosshair_glow = 60
	focus.crosshair_gap = 100
	image = await capture(screen)
	check_between(image.get_pixel(320, 5).g, 0.1, 0.5, "the glow")
	check_equal([image.get_pixel(335, 135), image.get_pixel(345, 135)], [Color.BLACK, Color.GREEN], "the gap's end")


func test_the_spotlight_boxes_controls_and_circles_the_rest():
	var button = add(Control.new(), {position = Vector2(50, 50), size = Vector2(120, 40)}, screen)
	var extra = add(Node2D.new(), {position = Vector2(450, 150)}, screen)
	var look = {spotlight_padding = 40, spotlight_corner_radius = 48, spotlight_softness = 0, spotlight_radius = 200}
	add_focus(screen, look.merged({effect = SPOTLIGHT, target = button, extra_targets = [extra]}))
	var image = await capture(screen)
	check_near(open_length(image, Vector2(110, 70), 0), 70, 1, "the box's half width")
	check_near(open_length(image, Vector2(110, 70), PI / 2), 30, 1, "the box's half height")
	check_near(image.get_pixel(41, 41).r, 0.3, 0.02, "the rounded corner")
	for angle in [0.0, 0.8, 4.0]:
		check_near(open_length(image, extra.position, angle), 50, 1, "the circle's radius")


func test_the_spotlight_drains_colour():
	backdrop.color = Color.ORANGE_RED
	add_focus(screen, {effect = SPOTLIGHT, spotlight_desaturation = 1.0, spotlight_color = Color.TRANSPARENT})
	var image = await capture(screen)
	check_near(image.get_pixel(315, 135), Color.ORANGE_RED, 0.01, "the lit part")
	check(image.get_pixel(5, 5).s < 0.02 and image.get_pixel(5, 5).v > 0.3, "the shade is grey")


func test_eight_targets_show_and_a_ninth_warns():
	var targets = range(9).map(func(index): return add(Node2D.new(), {position = Vector2(35 + 70 * index, 99)}, screen))
	add_focus(
		screen, {effect = SPOTLIGHT, spotlight_radius = 60, target = targets[0], extra_targets = targets.slice(1)}
	)
	var image = await capture(screen, 3)
	check_equal(targets.filter(func(node): return image.get_pixelv(node.position).r > 0.99), targets.slice(0, 8), "lit")
	check_logged("first 8 targets")


func draw_calls():
	await frames(2)
	return screen.get_render_info(Viewport.RENDER_INFO_TYPE_CANVAS, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)


func test_nothing_is_drawn_at_intensity_0():
	var bare = await draw_calls()
	var focus = add_focus(screen, {effect = WIPE, intensity = 0.5})
	check_equal(await draw_calls(), bare + 1, "the number of draw calls with a wipe")
	focus.intensity = 0.0
	for effect in 6:
		focus.effect = effect
		check_equal(await draw_calls(), bare, "the number of draw calls with effect %d" % effect)


func test_covers_a_hud_unless_its_layer_is_lower():
	add(ColorRect.new(), {color = Color.RED, size = Vector2(50, 50)}, add(CanvasLayer.new(), {layer = 10}, screen))
	var focus = add_focus(add(Node3D.new(), {}, screen), {effect = WIPE})
	check_equal((await capture(screen)).get_pixel(5, 5), Color.BLACK, "the HUD under the wipe")
	focus.layer = 5
	check_equal((await capture(screen)).get_pixel(5, 5), Color.RED, "the HUD over the wipe")
	focus.get_parent().remove_child(focus)
	check_equal((await capture(screen)).get_pixel(99, 99), Color.WHITE, "the screen after the node has left")
	focus.free()


func test_materials_and_an_override_get_the_values():
	var shader = Shader.new()
	shader.code = """shader_type canvas_item;
		uniform vec2 target;
		uniform float intensity;
		void fragment() { COLOR = vec4(target, intensity, 1.0); }"""
	backdrop.material = ShaderMaterial.new()
	backdrop.material.shader = shader
	var values = {effect = ScreenFocusController.EFFECT_NONE, fixed_point = Vector2(0.2, 0.6), intensity = 0.8}
	var focus = add_focus(screen, values.merged({materials = [backdrop.material]}))
	check_near((await capture(screen)).get_pixel(9, 9), Color(0.2, 0.6, 0.8), 0.01, "the material's colour")
	backdrop.material.set_shader_parameter("target", Vector2.ONE)
	check_near(
		(await capture(screen, 2)).get_pixel(9, 9), Color(1, 1, 0.8), 0.01, "a still target uploads nothing, so it"
	)
	backdrop.material = null
	focus.effect = WIPE
	focus.shader_override = shader
	check_near((await capture(screen)).get_pixel(126, 162), Color(0.2, 0.6, 0.8), 0.01, "the override's colour")
