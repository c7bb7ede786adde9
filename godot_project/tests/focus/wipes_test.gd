extends "res://tests/focus/focus_case.gd"
## The wipes with no hole, and the textures that wipes are made from.

const PATTERNS = 6

var screen
var focus


func before():
	screen = add_screen(Vector2i(192, 108))
	add_backdrop(screen, Color.WHITE)
	focus = add_focus(screen, {effect = ScreenFocusController.EFFECT_WIPE})


func covered_share(intensity):
	focus.intensity = intensity
	var image = await capture(screen)
	image.convert(Image.FORMAT_R8)
	var bytes = image.get_data()
	var sum = 0
	for byte in bytes:
		sum += byte
	return 1.0 - sum / 255.0 / bytes.size()


func check_ends_and_progress(what, tolerance = 1.0):
	var last = await covered_share(0.0001)
	check(last < 0.002, "%s begins with %s covered" % [what, last])
	for intensity in [0.04, 0.3, 0.34, 0.7, 0.96, 0.9999]:
		var share = await covered_share(intensity)
		check(share > last, "%s is idle up to %s" % [what, intensity])
		check_near(share, intensity, tolerance, "%s: the share at %s" % [what, intensity])
		last = share
	check(last > 0.99, "%s is only %s covered just before the end" % [what, last])
	check_equal(await covered_share(1.0), 1.0, "%s: the share at 1" % what)


func picture_of(size, level_at):
	var image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGB8)
	for y in size.y:
		for x in size.x:
			image.set_pixel(x, y, Color.WHITE * level_at.call(Vector2(x, y) / Vector2(size)))
	return image


func slot(hole):
	var image = Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
	image.fill_rect(hole, Color.WHITE)
	return image


func test_a_fade_is_even():
	focus.wipe_shape = ScreenFocusController.WIPE_FADE
	await check_ends_and_progress("the fade", 0.01)


func test_a_line_crosses_at_its_angle_on_any_screen():
	focus.wipe_shape = ScreenFocusController.WIPE_LINE
	for size in [Vector2i(192, 108), Vector2i(60, 200)]:
		screen.size = size
		for angle in [0, 120, -135]:
			focus.wipe_angle = angle
			await check_ends_and_progress("%d degrees on %s" % [angle, size])
			focus.intensity = 0.5
			var image = await capture(screen)
			for along in [-20, 0, 20]:
				var way = Vector2.from_angle(deg_to_rad(angle))
				var edge = size / 2.0 + way.orthogonal() * along
				check_equal(
					[image.get_pixelv(edge - way * 2).r, image.get_pixelv(edge + way * 2).r], [0.0, 1.0], "the sides"
				)


func test_a_lines_border_and_soft_edge():
	focus.wipe_shape = ScreenFocusController.WIPE_LINE
	focus.intensity = 0.5
	focus.wipe_border = 200
	focus.wipe_border_color = Color.GREEN
	var image = await capture(screen)
	var across = [84, 88, 104, 108].map(func(x): return image.get_pixel(x, 50))
	check_equal(across, [Color.BLACK, Color.GREEN, Color.GREEN, Color.WHITE], "the colours across the border")
	focus.wipe_border = 0
	focus.wipe_softness = 400
	check_near((await capture(screen)).get_pixel(96, 50).r, 0.5, 0.05, "the middle of the soft edge")
	await check_ends_and_progress("a soft line")


func test_each_pattern_covers_as_much_as_the_intensity_on_any_screen():
	focus.wipe_shape = ScreenFocusController.WIPE_GRADIENT
	var pictures = {}
	for pattern in PATTERNS:
		screen.size = Vector2i(90, 200) if pattern % 2 else Vector2i(252, 108)
		focus.wipe_pattern = pattern
		await check_ends_and_progress("pattern %d" % pattern, 0.03)
		focus.intensity = 0.5
		pictures[(await capture(screen)).get_data()] = true
	check_equal(pictures.size(), PATTERNS, "the number of different patterns")


func test_a_gradient_goes_from_dark_to_light_whatever_its_greys():
	focus.wipe_shape = ScreenFocusController.WIPE_GRADIENT
	var levels = {
		narrow = func(at): return 0.4 + 0.2 * at.y,
		steep = func(at): return pow(at.y, 5),
		two_greys = func(at): return 0.2 if at.y < 0.5 else 0.6,
	}
	for title in levels:
		focus.wipe_gradient = ImageTexture.create_from_image(picture_of(Vector2i(4, 64), levels[title]))
		await check_ends_and_progress(title, 0.03)
		focus.intensity = 0.5
		for invert in [true, false]:
			focus.wipe_invert = invert
			var image = await capture(screen)
			var ends = [image.get_pixel(96, 5).r, image.get_pixel(96, 100).r]
			check_equal(ends, [1.0, 0.0] if invert else [0.0, 1.0], "%s, inverted %s: top and bottom" % [title, invert])


## An override is drawn over the whole screen, so it shows what skipping and filling tiles would get wrong.
func test_tiles_leave_no_seams():
	focus.intensity = 0.45
	focus.wipe_angle = 25
	focus.wipe_border = 30
	var shaders = {
		ScreenFocusController.WIPE_LINE: "focus_wipe_line", ScreenFocusController.WIPE_GRADIENT: "focus_wipe_gradient"
	}
	for shape in shaders:
		focus.wipe_shape = shape
		for softness in [0, 100]:
			focus.wipe_softness = softness
			focus.shader_override = null
			var tiled = await capture(screen)
			focus.shader_override = load("res://addons/limelight/shaders/%s.gdshader" % shaders[shape])
			var difference = tiled.compute_image_metrics(await capture(screen), false).max
			check_between(difference, 0, 2, "the difference for shape %d, softness %d," % [shape, softness])


func test_a_texture_with_no_pixels_warns_and_still_covers():
	focus.wipe_shape = ScreenFocusController.WIPE_GRADIENT
	focus.wipe_gradient = ImageTexture.new()
	check_near(await covered_share(0.5), 0.5, 0.03, "the share")
	check_logged("has no pixels")


func hole_aspect():
	var size = bright_box(await capture(screen)).size
	return size.x / size.y


func test_a_mask_follows_its_texture():
	focus.wipe_shape = ScreenFocusController.WIPE_MASK
	focus.intensity = 0.95
	var texture = ImageTexture.create_from_image(slot(Rect2i(8, 24, 48, 16)))
	var atlas = AtlasTexture.new()
	atlas.atlas = texture
	for mask in [texture, atlas]:
		focus.wipe_mask = mask
		texture.update(slot(Rect2i(8, 24, 48, 16)))
		check_near(await hole_aspect(), 3.0, 0.4, "the wide hole")
		texture.set_image(slot(Rect2i(24, 8, 16, 48)))
		check_near(await hole_aspect(), 0.33, 0.05, "the repainted hole")
	atlas.region = Rect2(0, 24, 64, 16)
	check_near(await hole_aspect(), 1.0, 0.15, "the hole after the region changed")

	var source = add_screen(Vector2i(64, 64))
	add_backdrop(source)
	var shape = add_panel(source, Rect2(8, 24, 48, 16))
	focus.wipe_mask = source.get_texture()
	await frames(2)
	check_near(await hole_aspect(), 3.0, 0.4, "a viewport's hole")
	shape.size.y = 32
	await frames()
	check_near(await hole_aspect(), 1.5, 0.2, "the viewport's new hole")
	focus.wipe_mask = null


func test_a_live_mask_is_followed_in_silence_also_threaded():
	var source = add_screen(Vector2i(64, 64))
	add_backdrop(source)
	var shape = add_panel(source, Rect2(8, 24, 48, 16))
	focus.wipe_shape = ScreenFocusController.WIPE_MASK
	focus.intensity = 0.95
	focus.wipe_mask = source.get_texture()
	await frames(4)
	shape.size.y = 32
	await frames(12)
	check_near(await hole_aspect(), 1.5, 0.2, "the hole")
	focus.wipe_mask = null


func test_a_freed_viewports_texture_is_not_read_again():
	var source = add_screen(Vector2i(64, 64))
	focus.wipe_shape = ScreenFocusController.WIPE_GRADIENT
	focus.wipe_gradient = source.get_texture()
	await frames(2)
	source.free()
	await frames(4)
	check_logged("has no pixels")
	check_between(excuse_logged("Viewport Texture").size(), 0, 1, "the number of the engine's errors")


func test_a_mask_from_a_compressed_sheet():
	if not OS.has_feature("s3tc"):
		return skip()
	# In a block of DXT1, two equal colours and indices of 0 give that colour.
	var blocks = PackedByteArray()
	for block in 32 * 16:
		var level = 255 if Rect2i(18, 6, 12, 4).has_point(Vector2i(block % 32, block / 32)) else 0
		blocks.append_array([level, level, level, level, 0, 0, 0, 0])
	var sheet = Image.create_from_data(128, 64, false, Image.FORMAT_DXT1, blocks)
	if sheet.duplicate().decompress() != OK:
		return skip("this engine has no decoder for DXT1")
	var atlas = AtlasTexture.new()
	atlas.atlas = ImageTexture.create_from_image(sheet)
	atlas.region = Rect2(64, 0, 64, 64)
	focus.wipe_shape = ScreenFocusController.WIPE_MASK
	focus.wipe_mask = atlas
	focus.intensity = 0.95
	check_near(await hole_aspect(), 3.0, 0.4, "the hole")


func test_covers_embedded_dialogs_on_request():
	screen.gui_embed_subwindows = true
	var dialog = add(Window.new(), {position = Vector2i(40, 30), size = Vector2i(60, 40), borderless = true}, screen)
	add_backdrop(dialog, Color.RED)
	check_equal((await capture(screen, 2)).get_pixel(60, 50), Color.RED, "the dialog")
	focus.cover_dialogs = true
	check_equal((await capture(screen)).get_pixel(60, 50), Color.BLACK, "the covered dialog")
