extends "sun_stage.gd"
## How ProjectorDirectionalLight's picture meets the scene: materials, cameras, other lights, the sky and the filter.

const SKY = """shader_type sky;
void sky() { COLOR = LIGHT0_COLOR * LIGHT0_ENERGY * LIGHT0_SIZE * (LIGHT1_ENABLED && !LIGHT2_ENABLED ? 10.0 : 0.0); }"""
const TERRAIN = "shader_type spatial; void vertex() { VERTEX.y += 0.5; } void fragment() { ALBEDO = vec3(0.5); }"


func test_it_dims_only_the_suns_share_on_every_kind_of_mesh():
	var lit = _add_meshes()
	add_box(Vector3(2, 0.2, 2), Vector3(-4, 9, 2))
	var glowing = add_box(Vector3(2, 0.1, 2), Vector3(4, 0, 2), Color.BLACK).mesh.material
	glowing.emission_enabled = true
	glowing.emission = Color(0.8, 0.6, 0.2)
	sun.frame_repeat = true
	for tint in [Color(0.3, 0.3, 0.3), Color(0.7, 0.7, 0.7), Color(0.9, 0.5, 0.1)]:
		sun.source_texture = Make.filled_texture(tint.linear_to_srgb())
		var plain = await plain_picture({light_color = tint.linear_to_srgb()})
		var image = await picture()
		for what in lit:
			check_between(gap_at(image, plain, lit[what]), 0, 12, "the gap on %s under %s" % [what, tint])
		check_between(gap_at(image, plain, Vector3(-4, 0, 2)), 0, 4, "the gap in shadow under %s" % tint)
		check_between(gap_at(image, plain, Vector3(4, 0, 2)), 0, 4, "the gap on emission under %s" % tint)


func test_grey_has_little_grain():
	sun.frame_repeat = true
	var is_gl = renderer() == "gl_compatibility"
	var cases = [
		[RenderingServer.SHADOW_QUALITY_SOFT_LOW, false, 5.5 if is_gl else 11.0],
		[RenderingServer.SHADOW_QUALITY_SOFT_LOW, true, 5.5],
		[RenderingServer.SHADOW_QUALITY_SOFT_HIGH, false, 1.0 if is_gl else 4.5],
	]
	for case in cases:
		set_shadows(case[0])
		sun.reduce_grain = case[1]
		var grains = []
		for share in [0.15, 0.3, 0.45, 0.6, 0.75, 0.9]:
			sun.source_texture = grey(share)
			grains.append(grain_of(await picture()))
		var mean = grains.reduce(func(sum, grain): return sum + grain) / grains.size()
		check_between(mean, 0.0, case[2], "the grain with filter %d, reduced %s" % [case[0], case[1]])
		var plain = await plain_picture({light_energy = 0.9})
		check_between(gap_at(await picture(), plain, Vector3.ZERO), 0, 12, "the gap from a dimmed sun")


func test_a_hard_filter_gets_a_clean_cut_and_one_message():
	set_shadows(RenderingServer.SHADOW_QUALITY_HARD)
	sun.frame_size = Vector2(20, 20)
	for pair in [[0.05, 0.3], [0.6, 0.95]]:
		var colors = pair.map(func(share): return Color(share, share, share).linear_to_srgb())
		sun.source_texture = quarters(colors + colors)
		var image = await picture()
		check_equal([lit_at(image, -3, 0), lit_at(image, 3, 0)], [Color.BLACK, Color.WHITE], "the halves of %s" % [pair])
		for x in [10, 100]:
			check_between(grain_of(image, Rect2i(x, 20, 50, 80)), 0, 1, "the grain")
	check_logged("Soft Low or higher")


func test_the_picture_and_its_dots_stay_put_as_the_camera_moves():
	# Compatibility's filter, which doesn't turn from pixel to pixel, shows the dots themselves.
	sun.frame_repeat = true
	sun.source_texture = quarters([Color(0.6, 0.6, 0.6), Color.BLACK, Color.WHITE, Color(0.85, 0.85, 0.85)])
	sun.rotation = Vector3(-1.1, 0.4, 0)
	var metres_in_pixel = 2.0 * 8.0 * tan(deg_to_rad(30.0)) / 120.0
	var first = await picture()
	camera.position.x += 23 * metres_in_pixel
	var second = await picture()
	var parts = [first.get_region(Rect2i(23, 0, 128, 120)), second.get_region(Rect2i(0, 0, 128, 120))]
	if renderer() != "gl_compatibility":
		for part in parts:
			part.shrink_x2()
			part.shrink_x2()
	var most = 0.5 if renderer() == "gl_compatibility" else 3.5
	check_between(parts[0].compute_image_metrics(parts[1], true).root_mean_squared, 0, most, "the change")


func test_no_camera_sees_a_gap_or_a_seam():
	var other_screen = add_screen(Vector2i(60, 120), {own_world_3d = false, world_3d = screen.find_world_3d()})
	var other = add_camera(other_screen)
	add_box(Vector3(60, 60, 1), Vector3(0, 0, -28))
	sun.frame_repeat = true
	sun.source_texture = grey(0.0)
	sun.directional_shadow_max_distance = 100.0
	var dice = RandomNumberGenerator.new()
	dice.seed = 4
	for turn in 8:
		sun.rotation = Vector3(dice.randf_range(-1.5, -0.2), dice.randf_range(-1, 1), dice.randf_range(-3, 3))
		sun.directional_shadow_mode = turn % 3
		for viewer in [camera, other]:
			viewer.position = Vector3(dice.randf_range(-9, 9), dice.randf_range(0.3, 6), dice.randf_range(-20, 20))
			viewer.rotation = Vector3(dice.randf_range(-1.2, 0), dice.randf_range(-1, 1), dice.randf_range(-1, 1))
			viewer.fov = dice.randf_range(20, 110)
			viewer.far = 75.0 if turn % 2 else 4000.0
		other.projection = Camera3D.PROJECTION_ORTHOGONAL if turn == 5 else Camera3D.PROJECTION_PERSPECTIVE
		# Fog hides what is beyond the start of the shadows' fade.
		environment.fog_enabled = true
		environment.fog_mode = Environment.FOG_MODE_DEPTH
		environment.fog_light_color = Color.BLACK
		environment.fog_density = 1.0
		environment.fog_depth_begin = 50.0
		environment.fog_depth_end = 58.0
		await frames(2)
		for viewport in [screen, other_screen]:
			var image = viewport.get_texture().get_image()
			var black = Image.create_empty(image.get_width(), image.get_height(), false, image.get_format())
			check_between(image.compute_image_metrics(black, true).max, 50, 90, "the brightest pixel on turn %d" % turn)


func test_the_picture_fades_out_before_the_shadows_end():
	sun.frame_repeat = true
	sun.source_texture = grey(0.0)
	sun.directional_shadow_fade_start = 1.0
	var levels = []
	for height in [30, 33, 35, 37, 39, 41]:
		camera.position.y = height
		levels.append(levels_at(await picture(), Vector3.ZERO).y)
	var whole = levels[-1] - levels[0]
	check(whole > 80, "the picture doesn't end: %s" % [levels])
	for index in 5:
		check_between(levels[index + 1] - levels[index], 0, whole * 0.45, "step %d of %s" % [index, levels])


func test_other_lights_keep_their_own_shadows_and_pictures():
	sun.light_color = Color.RED
	sun.frame_repeat = true
	sun.source_texture = grey(0.0)
	var plain = add_sun(DirectionalLight3D.new(), {light_color = Color.GREEN})
	var lamp = {position = Vector3(0, 2, 0), light_color = Color.BLUE, light_energy = 4.0, shadow_enabled = true}
	add(OmniLight3D.new(), lamp, screen)
	check_equal(lit_at(await picture(), 0, 0), Color.CYAN, "the light of a sun that is turned alike, and of a lamp")
	sun.frame_scroll = Vector2.ONE
	sun.position.x = 1.0
	await frames(3)
	var with_lamp = _shadow_draws()
	screen.get_child(-1).free()
	await frames(2)
	check_equal(with_lamp, _shadow_draws(), "the shadows that are drawn with a still lamp")
	plain.free()
	add_sun(ProjectorDirectionalLight.new(), {light_color = Color.GREEN, source_texture = grey(1.0)})
	check_equal(lit_at(await picture(), 0, 0), Color.GREEN, "the light of a second projector")


func test_a_projector_spot_light_shines_under_it_as_under_a_plain_sun():
	var spot = {position = Vector3(0, 4, 0), rotation = DOWN, light_energy = 2.0, light_color = Color.RED}
	add(ProjectorSpotLight.new(), spot.merged({backend = ProjectorSpotLight.BACKEND_DIRECT}), screen)
	sun.light_energy = 0.3
	sun.frame_repeat = true
	sun.source_texture = quarters([Color.BLACK, Color.WHITE, Color.WHITE, Color.WHITE])
	var image = await capture(screen, 3)
	check_equal(lit_at(image, -0.8, -0.8), Color.RED, "the spot light in the picture's shade")
	var plain = await plain_picture({light_energy = 0.3})
	check_between(gap_at(image, plain, Vector3(0.8, 0, 0.8)), 0, 2, "the gap in the sun")


func test_the_sky_keeps_its_sun_with_its_number_colour_and_size():
	ground.hide()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = Make.material(SKY)
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	add_sun(DirectionalLight3D.new(), {light_color = Color.BLUE, shadow_enabled = false})
	sun.light_color = Color(1, 0.6, 0.3)
	sun.light_angular_distance = 3.0
	var plain = await picture()
	check(plain.get_pixel(80, 60).r > 0.5, "the sky shows no sun")
	for color in [Color.GRAY, Color.RED]:
		sun.source_texture = Make.filled_texture(color)
		check_between(largest_difference(await picture(), plain), 0, ROUNDING, "the change of the sky under %s" % color)
	if renderer() == "forward_plus":
		check_logged("Angular Distance")
	# The engine frees a sky's textures only on a later frame.
	environment.sky = null
	await frames(2)


func test_a_wide_sun_gives_no_blotches():
	sun.source_texture = grey(0.5)
	var narrow = await picture()
	sun.light_angular_distance = 2.0
	check_between(largest_difference(await picture(), narrow), 0, ROUNDING, "the change")
	if renderer() == "forward_plus":
		check_logged("Angular Distance")


func test_it_makes_coloured_rays_in_volumetric_fog():
	if renderer() != "forward_plus":
		return skip()
	ground.hide()
	camera.transform = Transform3D(Basis.IDENTITY, Vector3(0, 0, 5))
	environment.volumetric_fog_enabled = true
	environment.volumetric_fog_length = 10.0
	environment.volumetric_fog_temporal_reprojection_enabled = false
	sun.light_volumetric_fog_energy = 8.0
	sun.frame_size = Vector2(40, 40)
	sun.source_texture = quarters([Color.RED, Color.BLUE, Color.RED, Color.BLUE])
	var image = await capture(screen, 3)
	var left = levels_at(image, Vector3(-2, 0, 0))
	var right = levels_at(image, Vector3(2, 0, 0))
	check(left.x > left.z + 60 and right.z > right.x + 60, "the fog is %s and %s" % [left, right])


func _shadow_draws():
	return screen.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)


## Returns a point on each, by what it is.
func _add_meshes():
	var tile = PlaneMesh.new()
	tile.material = ground.mesh.material
	var terrain = Make.material(TERRAIN)
	add(MeshInstance3D.new(), {mesh = tile, position = Vector3(-4, 0, -2), material_override = terrain}, screen)

	var grass = MultiMesh.new()
	grass.transform_format = MultiMesh.TRANSFORM_3D
	grass.mesh = tile
	grass.instance_count = 1
	grass.set_instance_transform(0, Transform3D(Basis.IDENTITY, Vector3(-1.5, 0.5, -2)))
	add(MultiMeshInstance3D.new(), {multimesh = grass}, screen)

	var glass = add_box(Vector3(2, 0.01, 2), Vector3(1.5, 0.5, -2), Color(0.6, 0.7, 0.8, 0.7)).mesh.material
	glass.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA

	var skeleton = add(Skeleton3D.new(), {}, screen)
	skeleton.add_bone("root")
	skeleton.set_bone_pose_position(0, Vector3(4, 0.5, -2))
	var arrays = tile.get_mesh_arrays()
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array([0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0])
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array([1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0])
	var body = ArrayMesh.new()
	body.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var skin = Skin.new()
	skin.add_bind(0, Transform3D.IDENTITY)
	add(MeshInstance3D.new(), {mesh = body, skin = skin, skeleton = ^"..", material_override = tile.material}, skeleton)
	return {
		"the ground": Vector3(0, 0, 2),
		"terrain": Vector3(-4, 0.5, -2),
		"a MultiMesh": Vector3(-1.5, 0.5, -2),
		"glass": Vector3(1.5, 0.5, -2),
		"a skinned mesh": Vector3(4, 0.5, -2),
	}
