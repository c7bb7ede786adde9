extends "res://tests/focus/marker_case.gd"
## With no offset, an icon floats just above what its parent draws. The parents are red.


func red_texture(size, used = Rect2i()):
	var image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill_rect(used if used.has_area() else Rect2i(Vector2i.ZERO, size), Color.RED)
	return ImageTexture.create_from_image(image)


func check_floats(what, most_gap = 4.0):
	var image = await capture(screen)
	var thing = bright_box(image, 0)
	var mark_box = bright_box(image, 2)
	check(thing.has_area() and mark_box.size.y >= 9, "%s: the thing is %s and the icon %s" % [what, thing, mark_box])
	check_between(thing.position.y - mark_box.end.y, 0, most_gap, what + ": the gap under the icon")
	check_near(mark_box.get_center().x, thing.get_center().x, 2.0, what + ": the icon's middle")


func test_over_2d_things_from_their_first_frame():
	var small = red_texture(Vector2i(12, 12))
	var sheet = red_texture(Vector2i(128, 64), Rect2i(84, 36, 16, 24))
	var trimmed = AtlasTexture.new()
	trimmed.atlas = small
	trimmed.region = Rect2(0, 0, 12, 12)
	trimmed.margin = Rect2(30, 30, 40, 40)
	var animation = SpriteFrames.new()
	animation.add_frame("default", red_texture(Vector2i(48, 48), Rect2i(16, 20, 16, 28)))
	var cases = {
		"a small sprite": [Sprite2D.new(), {texture = small}],
		"a sprite from its corner": [Sprite2D.new(), {texture = small, centered = false, scale = Vector2(3, 2)}],
		"a turned sprite": [Sprite2D.new(), {texture = small, rotation = 0.7, scale = Vector2(2, 2)}],
		"a frame with a margin": [Sprite2D.new(), {texture = sheet, hframes = 2, frame = 1, offset = Vector2(4, 0)}],
		"a flipped one": [Sprite2D.new(), {texture = sheet, hframes = 2, frame = 1, flip_h = true, flip_v = true}],
		"a trimmed one": [Sprite2D.new(), {texture = trimmed}],
		"an animated sprite": [AnimatedSprite2D.new(), {sprite_frames = animation}],
		"a Control": [ColorRect.new(), {color = Color.RED, size = Vector2(40, 20)}],
	}
	for what in cases:
		var body = add(Node2D.new(), {position = Vector2(150, 90)}, screen)
		var thing = add(cases[what][0], cases[what][1], body)
		for parent in [thing, body]:
			var marker = mark(parent)
			var told = marker.get_screen_position()
			await check_floats(what)
			check_near((await marked()).get_center(), told, 1.0, what + ": the place that a script was told")
			marker.free()
		body.free()


func test_over_a_platform_of_tiles():
	var source = TileSetAtlasSource.new()
	source.texture = red_texture(Vector2i(16, 16))
	source.create_tile(Vector2i.ZERO)
	var tiles = add(TileMapLayer.new(), {tile_set = TileSet.new(), position = Vector2(100, 120)}, screen)
	# A trimmed engine lacks either this property or the server that it needs.
	tiles.set("navigation_enabled", false)
	tiles.tile_set.add_source(source, 0)
	for cell in [Vector2i(1, -2), Vector2i(2, -1), Vector2i(3, -2), Vector2i(3, 0)]:
		tiles.set_cell(cell, 0, Vector2i.ZERO)
	for shape in [TileSet.TILE_SHAPE_SQUARE, TileSet.TILE_SHAPE_HALF_OFFSET_SQUARE]:
		tiles.tile_set.tile_shape = shape
		tiles.set_cell(Vector2i(3, -1), 0, Vector2i.ZERO)
		await frames()
		var marker = mark(tiles)
		await check_floats("tiles of shape %d" % shape)
		marker.free()


func test_over_3d_things_from_any_height():
	screen.get_child(0).hide()
	var camera = add_camera_3d(screen)
	var body = add(Node3D.new(), {}, screen)
	var box = add_marker_3d(body, Vector3(0, 0.5, 0))
	box.material_override = box.mesh.material
	box.mesh = BoxMesh.new()
	var sprite = add(Sprite3D.new(), {texture = red_texture(Vector2i(64, 128), Rect2i(16, 48, 32, 80))}, body)
	sprite.pixel_size = 0.02
	sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
	for shown in [box, sprite]:
		box.visible = shown == box
		sprite.visible = shown == sprite
		for from in [Vector3(0, 0.5, 5), Vector3(3, 4, 3), Vector3(0, 6, 0.1)]:
			camera.look_at_from_position(from, Vector3.ZERO)
			var marker = mark(body)
			await check_floats("%s from %s" % [shown.get_class(), from])
			marker.free()


func test_over_a_character_whose_skeleton_scales_its_mesh():
	screen.get_child(0).hide()
	add_camera_3d(screen, {projection = Camera3D.PROJECTION_ORTHOGONAL, size = 6.0})
	var skeleton = add(Skeleton3D.new(), {scale = Vector3.ONE * 0.01}, screen)
	skeleton.add_bone("hips")
	var arrays = BoxMesh.new().get_mesh_arrays()
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
	for vertex in arrays[Mesh.ARRAY_VERTEX]:
		arrays[Mesh.ARRAY_BONES].append_array([0, 0, 0, 0])
		arrays[Mesh.ARRAY_WEIGHTS].append_array([1, 0, 0, 0])
	var body = add_marker_3d(skeleton, Vector3.ZERO)
	body.material_override = body.mesh.material
	body.mesh = ArrayMesh.new()
	body.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var skin = Skin.new()
	skin.add_named_bind("hips", Transform3D.IDENTITY.scaled(Vector3(100, 200, 100)))
	body.skin = skin
	body.skeleton = ".."
	mark(skeleton)
	await frames(2)
	await check_floats("the character")


func test_it_rises_with_a_thing_that_grows():
	var body = add(Node2D.new(), {position = Vector2(150, 120)}, screen)
	var sprite = add(Sprite2D.new(), {texture = red_texture(Vector2i(12, 12))}, body)
	var marker = mark(body)
	await check_floats("at first")
	body.scale = Vector2(2, 2)
	await check_floats("on the frame on which the parent is scaled")
	sprite.scale.y = 3.0
	await until(func(): return marker.get_screen_position().y < 120 - 36 - 6, "the icon to rise")
	await check_floats("once its child has grown")


func test_at_the_top_of_the_screen_it_goes_under_its_thing_and_has_no_arrow():
	mark(add(Sprite2D.new(), {texture = red_texture(Vector2i(12, 12)), position = Vector2(100, 9)}, screen))
	check_rect(await marked(), Rect2(95, 16, 10, 10), "all that is blue")


func test_its_label_leaves_the_thing_clear():
	var sprite = add(Sprite2D.new(), {texture = red_texture(Vector2i(12, 12)), position = Vector2(100, 90)}, screen)
	var style = LabelSettings.new()
	style.font_size = 12
	mark(sprite, {text = "Old mill", show_distance = true, label_settings = style})
	var text = bright_box(await capture(screen), 1)
	check(text.has_area() and text.end.y <= 73, "the text is at %s" % text)


func test_an_offset_puts_it_on_a_point_also_while_it_swings_through_0():
	var sprite = add(Sprite2D.new(), {texture = red_texture(Vector2i(30, 30)), position = Vector2(100, 90)}, screen)
	var marker = mark(sprite)
	for y in [2, 0, -2]:
		marker.offset.y = y
		check_near(marker.get_screen_position(), Vector2(100, 90 + y), 0.01, "its place with an offset of %d" % y)
		await frames()
	marker.offset = Vector2.ZERO
	await until(func(): return marker.get_screen_position().y < 70, "it to float again")
