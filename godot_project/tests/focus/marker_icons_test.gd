extends "res://tests/focus/marker_case.gd"
## An icon looks as it does in a TextureRect.


class Scripted:
	extends Texture2D

	func _get_width():
		return 16

	func _get_height():
		return 12

	func _draw_rect(item, rect, _tile, modulate, _transpose):
		RenderingServer.canvas_item_add_rect(item, rect.grow(-rect.size.x / 8), Color.ORANGE * modulate)


## No two of its neighbouring texels are alike.
func sheet_image():
	var image = Image.create_empty(32, 32, false, Image.FORMAT_RGBA8)
	for y in 32:
		for x in 32:
			image.set_pixel(x, y, Color.from_hsv((x * 7 + y * 3) % 16 / 16.0, 0.8, 1.0, 1.0 if (x + y) % 5 else 0.5))
	return image


func atlas(sheet, region, margin = Rect2(), clips = false):
	var texture = AtlasTexture.new()
	texture.atlas = sheet
	texture.region = region
	texture.margin = margin
	texture.filter_clip = clips
	return texture


func mesh_texture(sheet):
	var arrays = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = PackedVector2Array([Vector2(1.3, 1.2), Vector2(15.1, 3.4), Vector2(5.2, 14.7)])
	arrays[Mesh.ARRAY_TEX_UV] = PackedVector2Array([Vector2(0.5, 0.5), Vector2(0.9, 0.6), Vector2(0.6, 0.9)])
	var texture = MeshTexture.new()
	texture.mesh = ArrayMesh.new()
	texture.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	texture.base_texture = sheet
	texture.image_size = Vector2(16, 16)
	return texture


## Those that a shader can read too.
func cut_textures(sheet):
	var trimmed = atlas(sheet, Rect2(4, 6, 10, 8), Rect2(5, 1, 6, 8))
	var lit = CanvasTexture.new()
	lit.diffuse_texture = sheet
	return {
		"a region": atlas(sheet, Rect2(8, 8, 16, 12)),
		"a trimmed frame": trimmed,
		"a frame of a trimmed sheet": atlas(trimmed, Rect2(2, 0, 12, 8)),
		"a clipped frame": atlas(sheet, Rect2(8, 8, 16, 16), Rect2(), true),
		"a CanvasTexture": lit,
	}


## The mark is around (80, 90), and the TextureRect around (240, 90).
func check_as_in_texture_rect(texture, zoom, what):
	var size = texture.get_size() * zoom
	var layout = {expand_mode = TextureRect.EXPAND_IGNORE_SIZE, position = Vector2(240, 90) - size / 2, size = size}
	var rect = add(TextureRect.new(), layout.merged({texture = texture}), screen)
	var image = await capture(screen)
	var halves = [0, 160].map(func(x): return image.get_region(Rect2i(x + 20, 30, 120, 120)).get_data())
	var worst = 0
	if halves[0] != halves[1]:
		for index in halves[0].size():
			worst = maxi(worst, absi(halves[0][index] - halves[1][index]))
	check(bright_box(image).has_area() and worst <= 3, "%s at %d times is %d levels off" % [what, zoom, worst])
	rect.free()


func test_every_kind_of_texture():
	var sheet = ImageTexture.create_from_image(sheet_image())
	var portable = PortableCompressedTexture2D.new()
	portable.create_from_image(sheet_image(), PortableCompressedTexture2D.COMPRESSION_MODE_LOSSLESS)
	var textures = cut_textures(sheet)
	textures.merge({"a mesh": mesh_texture(sheet), "a portable one": portable, "a script": Scripted.new()})
	var marker = mark_at(Vector2(80, 90), {color = Color.WHITE})
	for what in textures:
		marker.icon = textures[what]
		for zoom in [1, 3]:
			marker.size = maxf(marker.icon.get_width(), marker.icon.get_height()) * zoom
			await check_as_in_texture_rect(marker.icon, zoom, what)


func test_an_icon_follows_the_changes_of_its_texture():
	var texture = atlas(ImageTexture.create_from_image(sheet_image()), Rect2(0, 0, 16, 16))
	mark_at(Vector2(80.3, 89.8), {color = Color.WHITE, icon = texture, size = 16})
	await check_as_in_texture_rect(texture, 1, "between pixels")
	texture.region = Rect2(10, 12, 16, 8)
	await check_as_in_texture_rect(texture, 1, "another frame")
	texture.atlas.set_image(sheet_image().get_region(Rect2i(1, 1, 30, 30)))
	await check_as_in_texture_rect(texture, 1, "another sheet")


func test_a_controllers_mark_keeps_margins_and_pixel_art_too():
	screen.canvas_item_default_texture_filter = Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST
	var target = add(Node2D.new(), {position = Vector2(80, 90)}, screen)
	var focus = add_focus(screen, {effect = ScreenFocusController.EFFECT_MARKER, target = target})
	focus.marker_color = Color.WHITE
	var textures = cut_textures(ImageTexture.create_from_image(sheet_image()))
	for what in textures:
		focus.marker_texture = textures[what]
		focus.marker_size = textures[what].get_width() * 3 * 1080.0 / 180
		await check_as_in_texture_rect(textures[what], 3, what)
