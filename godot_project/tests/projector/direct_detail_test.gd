extends "res://tests/projector/stage.gd"
## The direct back end with fine print far away, and with a weapon in the hand.


func before():
	super()
	light.backend = DIRECT


func _fine_print():
	var image = Image.create(1024, 512, false, Image.FORMAT_RGB8)
	var dice = RandomNumberGenerator.new()
	dice.seed = 1
	for y in range(0, 512, 24):
		for x in range(0, 1024, 8):
			if dice.randf() < 0.7:
				image.fill_rect(Rect2i(x + dice.randi_range(0, 4), y, 3, 16), Color.WHITE)
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


## How much the middle of the view changes as the camera drifts by fifths of a pixel, and its mean level.
func _flicker_and_level(distance):
	camera.position = Vector3(0, 0, distance)
	var last = await picture()
	var change = 0.0
	var sum = 0.0
	for frame in 4:
		camera.position.x += distance / 145.0 * 0.2
		var image = await picture(1)
		for index in 128:
			var pixel = Vector2i(72 + index % 16, 56 + (index >> 4))
			change += absf(image.get_pixelv(pixel).v - last.get_pixelv(pixel).v)
			sum += image.get_pixelv(pixel).v
		last = image
	return [change / sum, sum / 512.0]


func test_distant_fine_print_is_as_steady_as_a_posters_and_keeps_its_light():
	light.source_viewport = null
	light.source_texture = _fine_print()
	light.light_energy = 4.0
	var poster = add(Sprite3D.new(), {texture = light.source_texture, position = Vector3(0, 0, 0.1)}, screen)
	poster.pixel_size = on_wall(Vector2.ONE).x / 512.0
	var levels = []
	for distance in [4.0, 6.0, 12.0, 24.0]:
		poster.show()
		var usual = (await _flicker_and_level(distance))[0]
		poster.hide()
		var ours = await _flicker_and_level(distance)
		check_between(ours[0], 0.0, maxf(usual * 1.5, 0.03), "the flicker at %d m" % distance)
		levels.append(ours[1])
	check_near(levels[3], levels[1], 0.06, "the print's level far away")


func test_a_weapon_with_z_clip_scale_is_lit_and_casts_its_own_shadow():
	if not engine_is_at_least(4, 5):
		return skip("Z Clip Scale came with Godot 4.5")
	var weapon = add_box(Vector3(0.3, 0.2, 0.02), Vector3(0.2, -0.1, 5.2))
	paint.color = Color.GREEN
	for shading in [ProjectorSpotLight.SHADING_FULL, ProjectorSpotLight.SHADING_MATTE]:
		light.direct_shading = shading
		for place in [Vector3(1.5, -0.1, 6.5), Vector3(0.1, 0, 6.1)]:
			light.look_at_from_position(place, weapon.position)
			light.light_energy = place.distance_to(weapon.position) * 0.6
			weapon.mesh.material.set("use_z_clip_scale", false)
			var plain = await picture(3)
			check_hue(seen_at(plain, weapon.position), Color.GREEN, "a plain weapon")
			weapon.mesh.material.set("use_z_clip_scale", true)
			for scale in [0.2, 0.8]:
				weapon.mesh.material.set("z_clip_scale", scale)
				var difference = (await picture(3)).compute_image_metrics(plain, false).mean
				check_between(difference, 0.0, 0.2, "the difference at a scale of %s, lit from %s" % [scale, place])


func test_what_enters_the_light_far_from_the_picture_is_lit():
	camera.look_at_from_position(Vector3(3, 0, 4), Vector3(0, 0, 1.8))
	camera.fov = 80
	light.spot_angle = 10
	paint.color = Color.GREEN
	var place = Vector3(0, 0, 3.2)
	var box = add_box(Vector3(0.2, 0.1, 0.1), place + Vector3.UP * 50)
	await picture(4)
	box.position = place
	check_hue(seen_at(await picture(1), place + Vector3(0, 0, 0.05)), Color.GREEN, "a mesh, in its first frame")
	box.position.y = 50
	await picture(3)
	# As a GridMap's cells and most terrains do, this belongs to no node.
	var cell = RenderingServer.instance_create2(box.mesh.get_rid(), screen.find_world_3d().scenario)
	RenderingServer.instance_set_transform(cell, Transform3D(Basis(), place))
	for frame in [2, 1, 1]:
		check_hue(seen_at(await picture(frame), place + Vector3(0, 0, 0.05)), Color.GREEN, "a mesh with no node")
	RenderingServer.free_rid(cell)
