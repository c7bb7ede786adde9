extends "res://tests/projector/comparison.gd"
## Direct light among a game's other lights, cameras, settings and effects.

const MATTE = ProjectorSpotLight.SHADING_MATTE
const SHADINGS = [ProjectorSpotLight.SHADING_FULL, MATTE]
const POST_PROCESS = """shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;
uniform sampler2D seen : hint_screen_texture, source_color;
void vertex() { POSITION = vec4(VERTEX.xy, 1.0, 1.0); }
void fragment() { ALBEDO = min(texture(seen, SCREEN_UV).rgb, 1.0); }"""


func _add_camera(at, properties = {}):
	var viewport = add_screen(screen.size, {own_world_3d = false, world_3d = screen.find_world_3d()})
	viewport.positional_shadow_atlas_size = screen.positional_shadow_atlas_size
	var eye = add(Camera3D.new(), properties.merged({environment = environment, fov = 45}), viewport)
	eye.look_at_from_position(at, Vector3.ZERO)
	return viewport


func test_it_survives_materials_that_read_the_screen():
	var pane = add_mesh(square(4), Vector3(0, 0, 5), {refraction_enabled = true, refraction_scale = 0.01})
	var glass = pane.material_override
	glass.albedo_color.a = 0.0
	var post_process = Make.material(POST_PROCESS)
	for shading in SHADINGS:
		light.direct_shading = shading
		pane.hide()
		var bare = await picture()
		pane.show()
		for material in [glass, post_process]:
			pane.material_override = material
			check_between(mean_difference(await picture(), bare), 0.0, 3.0, "the change behind %s" % material)


func test_it_finds_a_screen_read_in_an_include_or_a_next_pass():
	var including = ShaderMaterial.new()
	including.shader = load("res://tests/projector/including.gdshader")
	var invisible = StandardMaterial3D.new()
	invisible.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	invisible.albedo_color.a = 0.0
	invisible.next_pass = Make.material(POST_PROCESS)
	var pane = add_mesh(square(4), Vector3(0, 0, 5), {})
	light.direct_shading = MATTE
	pane.hide()
	var bare = await picture()
	pane.show()
	var materials = {include = including, next_pass = invisible}
	for kind in materials:
		pane.material_override = materials[kind]
		check_between(mean_difference(await picture(), bare), 0.0, 3.0, "the change behind a read in the " + kind)


func test_3d_scaling_and_glow_keep_it_like_a_spot_light():
	spot_has_shadow = false
	environment.ambient_light_color = Color(0.3, 0.3, 0.3)
	environment.tonemap_mode = Environment.TONE_MAPPER_ACES
	add_mesh(square(9), Vector3(0, 0, 0.01), {albedo_color = Color(0.8, 0.5, 0.3), roughness = 0.5})
	await check_like_a_spot_light("ACES", 4.0)
	if renderer() == "gl_compatibility":
		environment.ssao_enabled = true
		await check_like_a_spot_light("SSAO, which only some versions draw here", 4.0)
		environment.ssao_enabled = false
		excuse_logged("SSAO")
	if not scaling_loses_depth():
		screen.scaling_3d_scale = 0.7
		await check_like_a_spot_light("3D scaling", 3.0)
		screen.scaling_3d_scale = 1.0
	environment.glow_enabled = true
	await check_like_a_spot_light("glow", 3.0)


func test_a_black_picture_changes_nothing_even_with_no_environment():
	paint.color = Color.BLACK
	camera.environment = null
	var lamp = {position = Vector3(1, 1, 1), light_color = Color.RED, spot_angle = 60}
	add(SpotLight3D.new(), lamp, screen)
	var second = _add_camera(Vector3(-1, 0, 1.5))
	# Compatibility keeps the ambient light of the last view that had an Environment.
	await frames(1)
	second.get_camera_3d().environment = null
	light.hide()
	var without = [await picture(), second.get_texture().get_image()]
	light.show()
	for shading in SHADINGS:
		light.direct_shading = shading
		check_between(largest_difference(await picture(), without[0]), 0, 1, "the change")
		check_between(largest_difference(second.get_texture().get_image(), without[1]), 0, 1, "that in a second view")


func test_each_camera_gets_its_own_highlights_and_fog():
	add_mesh(square(9), Vector3(0, 0, 0.01), {metallic = 1.0, roughness = 0.5})
	var foggy = environment.duplicate()
	foggy.fog_enabled = true
	foggy.fog_light_color = Color.BLACK
	foggy.fog_density = 0.1
	var others = [_add_camera(Vector3(-2, 0, 5.5), {environment = foggy}), _add_camera(camera.position, {fov = 30})]
	await check_like_a_spot_light("the first camera")
	for other in others:
		var direct = await capture(other, SETTLE)
		check_between(mean_difference(direct, await with_spot_lights(other)), 0.0, 2.0, "another camera's difference")


func test_projectors_share_a_wall_with_shadowed_lamps():
	var lights = [light]
	light.spot_angle = 8
	light.position.x = -2.5
	for index in 5:
		var properties = {backend = DIRECT, source_viewport = card, spot_angle = 8, spot_attenuation = -1.0}
		lights.append(add_light(properties.merged({light_energy = 0.12, position = Vector3(index - 1.5, 0, THROW)})))
	var alone = await picture()
	for x in [-2.5, 2.5]:
		var lamp = {position = Vector3(x, 0, 0.3), omni_range = 0.6, light_color = Color.RED, shadow_enabled = true}
		add(OmniLight3D.new(), lamp, screen)
	var image = await picture()
	for projector in lights.slice(1, 5):
		var middle = projector.position * Vector3(1, 1, 0)
		check_near(seen_at(image, middle), seen_at(alone, Vector3(-2.5, 0, 0)), 0.04, "the light at %s" % middle)


func test_overlapping_projectors_add_like_spot_lights():
	var other = add_light({backend = DIRECT, source_viewport = card, spot_attenuation = -1.0, light_energy = 0.05})
	other.position.x = 0.3
	other.light_color = Color.ORANGE
	light.light_energy = 0.04
	add_mesh(square(9), Vector3(0, 0, 0.01), {roughness = 0.5})
	var direct = await picture()
	check_between(mean_difference(direct, await with_spot_lights(screen, [light, other])), 0, 2.5, "the difference")


func test_a_negative_light_takes_light_away():
	spot_has_shadow = false
	environment.ambient_light_color = Color(0.8, 0.8, 0.8)
	light.light_negative = true
	light.light_color = Color(1, 0.6, 0.2)
	for shading in SHADINGS:
		light.direct_shading = shading
		var image = await check_like_a_spot_light("negative light", 4.0)
		check(color_at(image, MIDDLE).r < 0.5, "it darkens the wall")


func test_distance_fade():
	spot_has_shadow = false
	light.distance_fade_enabled = true
	light.distance_fade_begin = 1.0
	light.distance_fade_length = 1.6
	await check_like_a_spot_light("a fading light")
	light.distance_fade_length = 0.9
	light.beam_enabled = true
	check_equal(lit_rect(await picture(), 0.01), Rect2i(), "what a light beyond its fade reaches")


func test_edges_hold_still_under_msaa():
	screen.msaa_3d = Viewport.MSAA_4X
	wall.hide()
	var bar = add_mesh(square(1.2), Vector3.ZERO)
	var pixel = 2.0 * 6.0 * tan(deg_to_rad(22.5)) / screen.size.y
	for step in 4:
		bar.position.x = pixel * (step + 0.3) / 4.0
		var direct = await picture(1)
		var spot = await with_spot_lights()
		var worst = range(90, 100).map(func(x): return absf(direct.get_pixel(x, 60).v - spot.get_pixel(x, 60).v)).max()
		check_between(worst, 0.0, 0.1, "the edge's difference at step %d" % step)


func test_a_camera_with_every_layer_is_not_dazzled():
	var usual = await picture()
	camera.cull_mask = 0xFFFFFFFF
	check_between(mean_difference(await picture(1), usual), 0.0, 4.0, "the change")


func test_a_world_can_have_more_lights_than_it_may_have_viewports():
	wall.visibility_range_end = 100.0
	for index in 70:
		var dim = {light_energy = 0.001, spot_angle = 1, occlusion_resolution = 64}
		add_light(dim.merged({backend = DIRECT, source_viewport = card}))
	await check_shows(Color.WHITE, "the first light")


func test_a_light_that_is_off_gives_its_full_shading_to_another():
	add_mesh(square(9), Vector3(0, 0, 0.01), {metallic = 1.0, roughness = 0.5})
	light.hide()
	var dim = {backend = DIRECT, source_viewport = card, light_energy = 0.001, spot_angle = 1}
	var others = range(4).map(func(_index): return add_light(dim))
	await frames(1)
	light.show()
	await check_shows(Color.BLACK, "metal under a fifth light")
	others[0].hide()
	await check_shows(Color.WHITE, "metal after another light has gone off", 33)


func test_special_meshes_may_go_at_any_time():
	var blocker = add_box(Vector3(0.3, 0.3, 0.05), Vector3(0, 0, 3))
	blocker.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	var mesh = blocker.mesh
	var changes = {
		"hidden": blocker.hide,
		"without a mesh": blocker.set_mesh.bind(null),
		"in another world": blocker.reparent.bind(add_screen(Vector2i(8, 8))),
		"out of the tree": screen.remove_child.bind(blocker),
	}
	for change in changes:
		await check_shows(Color.BLACK, "its shadow")
		changes[change].call()
		await check_shows(Color.WHITE, "the wall with it %s" % change)
		if blocker.get_parent():
			blocker.get_parent().remove_child(blocker)
		add(blocker, {visible = true, mesh = mesh}, screen)
	await frames(1)
	blocker.free()
	await check_shows(Color.WHITE, "the wall with it freed", 1)
