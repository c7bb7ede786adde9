extends "res://tests/projector/comparison.gd"
## What direct light makes of real materials, and what shades them.

const MATTE = ProjectorSpotLight.SHADING_MATTE
const BLOCKER = Vector3(0.6, 0, 2.5)
const SHADOW = Vector3(1.5, 0, 0)


func _look_from_the_side():
	camera.look_at_from_position(Vector3(2, 0.5, 5), Vector3.ZERO)


## Each new material takes seconds to compile on Forward+ and Mobile, where the engine draws the shadows.
func _variants(all):
	return all if renderer() == "gl_compatibility" else all.slice(0, 1)


func test_metal_has_its_highlight_where_the_camera_sees_it():
	_look_from_the_side()
	add_mesh(square(9), Vector3(0, 0, 0.01), {metallic = 1.0, roughness = 0.45, albedo_color = Color.GOLD})
	var full = await check_like_a_spot_light("metal")
	light.light_specular = 0.15
	await check_like_a_spot_light("a weak highlight")
	light.light_specular = 0.5
	light.direct_shading = MATTE
	check(mean_difference(await picture(), full) > 10.0, "matte metal has no highlight")


func test_normal_maps_and_fine_textures():
	var bumps = Image.create(64, 64, false, Image.FORMAT_RGB8)
	var checks = Image.create(64, 64, false, Image.FORMAT_RGB8)
	for y in 64:
		for x in 64:
			bumps.set_pixel(x, y, Color(0.5 + 0.4 * sin(x * 0.8), 0.5, 1.0))
			checks.set_pixel(x, y, Color.WHITE if (x + y) % 2 else Color.TEAL)
	light.occlusion_resolution = 64
	var plaster = {
		normal_enabled = true,
		normal_texture = ImageTexture.create_from_image(bumps),
		albedo_texture = ImageTexture.create_from_image(checks),
	}
	add_mesh(square(5), Vector3(0, 0, 0.01), plaster)
	await check_like_a_spot_light("a normal map")
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 5
	camera.v_offset = 0.2
	await check_like_a_spot_light("an orthogonal camera")


func test_a_coarse_mesh_is_smooth():
	add_mesh(ball(1.2, 8), Vector3.ZERO)
	await check_like_a_spot_light("a coarse ball", 2.0, Rect2i(64, 44, 32, 32))


func test_unshaded_and_glowing_surfaces_get_nothing():
	var unshaded = {shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED, albedo_color = Color(0.5, 0.2, 0.2)}
	var glowing = {albedo_color = Color.BLACK, metallic_specular = 0.0, emission_enabled = true, emission = Color.TEAL}
	for material in _variants([unshaded, glowing]):
		var patch = add_mesh(square(0.8), Vector3(-1, 0, 0.1), material)
		await check_points_like_a_spot_light("a surface", [patch.position, Vector3.ZERO])
		patch.free()


func test_a_billboard_is_lit_all_over():
	wall.position.z = -2
	light.look_at_from_position(Vector3(1.5, 0, 2.6), Vector3.ZERO)
	var properties = {texture = Make.filled_texture(Color.WHITE, Vector2i(100, 100)), shaded = true}
	var sprite = add(Sprite3D.new(), properties.merged({alpha_cut = SpriteBase3D.ALPHA_CUT_DISCARD}), screen)
	for mode in _variants([BaseMaterial3D.BILLBOARD_ENABLED, BaseMaterial3D.BILLBOARD_FIXED_Y]):
		sprite.billboard = mode
		var points = [Vector3(-0.35, 0, 0), Vector3(0.35, 0, 0), Vector3(-1.15, 0, -1.9)]
		var image = await check_points_like_a_spot_light("billboard mode %d" % mode, points.slice(0, 2), [points[2]])
		check_hue(seen_at(image, points[0]), Color.WHITE, "its left half")
		check_hue(seen_at(image, points[2]), Color.BLACK, "its shadow")
	light.direct_shading = MATTE
	var matte = await picture()
	for x in [-0.35, 0.35]:
		check_hue(seen_at(matte, Vector3(x, 0, 0)), Color.WHITE, "a matte billboard")


func test_light_passes_through_the_holes_of_a_cut_out():
	var half = Image.create(16, 16, false, Image.FORMAT_RGBA8)
	half.fill_rect(Rect2i(0, 0, 16, 8), Color.WHITE)
	var leaf = add_mesh(square(0.4), BLOCKER, {albedo_texture = ImageTexture.create_from_image(half)})
	var modes = [BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]
	for mode in _variants(modes):
		leaf.material_override.transparency = mode
		var points = [SHADOW + Vector3.UP * 0.25, SHADOW + Vector3.DOWN * 0.25, BLOCKER + Vector3.UP * 0.1]
		var image = await check_points_like_a_spot_light("transparency %d" % mode, points.slice(1), [points[0]])
		check_hue(seen_at(image, points[0]), Color.BLACK, "the shadow of the solid half")


func test_shadows_follow_the_casters_settings():
	var blocker = add_box(Vector3(0.3, 0.3, 0.05), BLOCKER)
	for shading in [ProjectorSpotLight.SHADING_FULL, MATTE]:
		light.direct_shading = shading
		blocker.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		var image = await picture()
		check_hue(seen_at(image, BLOCKER), Color.WHITE, "a mesh that casts no shadow")
		var row = int(camera.unproject_position(SHADOW).y)
		var behind = image.get_region(Rect2i(112, row - 14, 14, 28))
		check_equal(range(28).filter(func(y): return count_in_row(behind, y, 0.0, 0.4) > 0), [], "shaded rows")
		blocker.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
		image = await picture()
		check_hue(seen_at(image, SHADOW), Color.BLACK, "the shadow of a mesh that is only there to cast it")
	light.direct_shading = ProjectorSpotLight.SHADING_FULL
	blocker.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_ON
	light.shadow_opacity = 0.6
	await check_points_like_a_spot_light("a faint shadow", [], [SHADOW])
	light.shadow_opacity = 1.0
	blocker.layers = 2
	light.shadow_caster_mask = 1
	var masked = await check_points_like_a_spot_light("a mesh outside the caster mask", [SHADOW, BLOCKER])
	check_hue(seen_at(masked, SHADOW), Color.WHITE, "the wall behind it")


func test_a_label_leaves_no_ghost_and_is_not_washed_out():
	var properties = {texture = Make.filled_texture(Color.RED, Vector2i(30, 30)), position = BLOCKER}
	for shading in [ProjectorSpotLight.SHADING_FULL, MATTE]:
		light.direct_shading = shading
		var bare = seen_at(await picture(), SHADOW)
		var label = add(Sprite3D.new(), properties, screen)
		var image = await picture()
		check_near(seen_at(image, SHADOW), bare, 0.02, "the wall behind it")
		check_near(seen_at(image, BLOCKER), Color.RED, 0.03, "the label")
		label.free()
