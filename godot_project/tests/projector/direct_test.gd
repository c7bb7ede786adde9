extends "res://tests/projector/stage.gd"
## The direct back end, against the engine's own spot light.

## A box here shades SHADOW on the wall, which the camera sees past it.
const BLOCKER = Vector3(0.6, 0, 2.5)
const SHADOW = Vector3(1.75, 0, 0)


func before():
	super()
	light.backend = DIRECT


func _add_blocker():
	return add_box(Vector3(0.3, 0.3, 0.05), BLOCKER)


## Compares the middle of the frame with what a plain spot light puts there, which is the same on every
## renderer, and with the engine back end where there is one.
func _check_like_a_spot_light(what, tolerance = 0.1):
	var direct = brightness(color_at(await picture(1), MIDDLE))
	light.hide()
	var unlit = brightness(color_at(await picture(1), MIDDLE))
	var spot = add(SpotLight3D.new(), {transform = light.transform, spot_angle = 60}, screen)
	for property in ["light_color", "light_energy", "spot_range", "spot_attenuation"]:
		spot.set(property, light.get(property))
	var plain = brightness(color_at(await picture(1), MIDDLE))
	spot.free()
	light.show()
	# On Mobile, a development build of Godot 4.7 draws its own spot light black under two tonemappers.
	if plain <= unlit and Engine.get_version_info().status != "stable":
		return
	check(plain > unlit + 0.02, "%s: the spot light is too dim to compare" % what)
	check_near((direct - unlit) / (plain - unlit), 1.0, tolerance, "%s: direct over a spot light" % what)


func test_brightness_matches_the_engine_back_end():
	if renderer() == "gl_compatibility":
		skip()
		return
	wall.mesh.material.albedo_color = Color(0.8, 0.8, 0.8)
	for grey in [1.0, 0.5]:
		paint.color = Color(grey, grey, grey)
		light.backend = ENGINE
		var engine = await picture()
		light.backend = DIRECT
		var direct = await picture()
		for uv in [MIDDLE, Vector2(0.05, 0.1), Vector2(0.8, 0.7)]:
			var ratio = brightness(color_at(direct, uv)) / brightness(color_at(engine, uv))
			check_near(ratio, 1.0, 0.1, "direct over engine at %s, with grey %s" % [uv, grey])


func test_it_follows_the_lights_properties():
	await _check_like_a_spot_light("the defaults")
	var changes = {light_energy = 3.0, light_color = Color(1, 0.7, 0.4), spot_range = 5.5, spot_attenuation = 1.5}
	for property in changes:
		light.set(property, changes[property])
		await _check_like_a_spot_light(property)
	light.light_color = Color.CYAN
	await check_shows(Color.CYAN, "a cyan light")
	light.spot_range = 3.9
	await check_shows(Color.BLACK, "a wall out of range")


func test_surfaces_tint_it():
	for albedo in [Color(0.3, 0.3, 0.3), Color(0.6, 0.6, 0.6), Color.YELLOW]:
		wall.mesh.material.albedo_color = albedo
		await _check_like_a_spot_light("albedo %s" % albedo)
	await check_shows(Color.YELLOW, "a yellow wall")


func test_it_adds_to_other_light_under_every_tonemapper():
	environment.ambient_light_color = Color(0.35, 0.35, 0.35)
	environment.tonemap_exposure = 0.8
	for mode in range(Environment.TONE_MAPPER_LINEAR, Environment.TONE_MAPPER_AGX + 1):
		environment.tonemap_mode = mode
		await _check_like_a_spot_light("tonemapper %d" % mode)
	environment.tonemap_mode = Environment.TONE_MAPPER_FILMIC
	environment.adjustment_enabled = true
	await _check_like_a_spot_light("adjustments")
	environment.adjustment_enabled = false
	environment.glow_enabled = true
	await _check_like_a_spot_light("glow")
	camera.attributes = CameraAttributesPractical.new()
	camera.attributes.exposure_multiplier = 0.5
	await _check_like_a_spot_light("the camera's exposure")


func test_other_lights_and_reflection_probes_do_not_change_it():
	wall.mesh.material.albedo_color = Color(0.7, 0.7, 0.7)
	paint.color = Color.BLUE
	var alone = color_at(await picture(), MIDDLE).b
	var red = {light_color = Color.RED, light_energy = 0.3, shadow_enabled = true, position = Vector3(0, 0, 1)}
	add(DirectionalLight3D.new(), red, screen)
	add(OmniLight3D.new(), red, screen)
	# The other renderers leave probes out of the lens view by themselves, and take long to draw one.
	if renderer() == "gl_compatibility":
		add(ReflectionProbe.new(), {ambient_mode = ReflectionProbe.AMBIENT_COLOR, position = red.position}, screen)
	var lit = color_at(await picture(12 if renderer() == "gl_compatibility" else 2), MIDDLE)
	check(lit.r > 0.3 and alone > 0.3, "all the lights show")
	check_near(lit.b, alone, 0.02, "the projector's blue")
	card.disable_3d = false
	card.world_3d = screen.find_world_3d()
	add(Camera3D.new(), {position = camera.position}, card)
	check_near(color_at(await picture(), MIDDLE).b, alone, 0.02, "the blue of a source that films the same room")


func test_fog_dims_it_like_other_light():
	environment.fog_enabled = true
	environment.fog_light_color = Color(0.2, 0.25, 0.3)
	environment.fog_density = 0.15
	await _check_like_a_spot_light("exponential fog")
	environment.fog_mode = Environment.FOG_MODE_DEPTH
	environment.fog_depth_begin = 1.0
	environment.fog_depth_end = 10.0
	environment.fog_density = 0.9
	await _check_like_a_spot_light("depth fog")
	environment.fog_density = 0.0
	environment.fog_height = 2.0
	environment.fog_height_density = 0.4
	await _check_like_a_spot_light("height fog")


func test_objects_cast_shadows_that_follow_them():
	var blocker = _add_blocker()
	for backend in back_ends():
		light.backend = backend
		for side in [1, -1]:
			blocker.position.x = BLOCKER.x * side
			var image = await picture(1 if backend == DIRECT else SETTLE)
			check_hue(seen_at(image, SHADOW * side), Color.BLACK, "the shadow")
			check_hue(seen_at(image, -SHADOW * side), Color.WHITE, "the other side")
			check_hue(seen_at(image, blocker.position), Color.WHITE, "the object")


func test_static_occlusion_waits_for_refresh_or_a_move_and_off_has_none():
	light.occlusion_mode = ProjectorSpotLight.OCCLUSION_STATIC
	var blocker = _add_blocker()
	check_hue(seen_at(await picture(1), SHADOW), Color.BLACK, "the first shadow")
	blocker.hide()
	check_hue(seen_at(await picture(), SHADOW), Color.BLACK, "the kept shadow")
	light.refresh()
	check_hue(seen_at(await picture(1), SHADOW), Color.WHITE, "after refresh()")
	blocker.show()
	light.position.y += 0.01
	check_hue(seen_at(await picture(1), SHADOW), Color.BLACK, "after a move")
	light.occlusion_mode = ProjectorSpotLight.OCCLUSION_OFF
	check_hue(seen_at(await picture(1), SHADOW), Color.WHITE, "without occlusion")


func test_shadows_are_sharp_for_the_closest_camera():
	light.direct_shading = ProjectorSpotLight.SHADING_MATTE
	_add_blocker()
	await frames(SETTLE)
	var close_up = add_screen(screen.size, {own_world_3d = false, world_3d = screen.find_world_3d()})
	add(Camera3D.new(), {position = Vector3(1.2, 0, 1), fov = 10, environment = environment}, close_up)
	var widths = []
	for mode in [ProjectorSpotLight.OCCLUSION_LIVE, ProjectorSpotLight.OCCLUSION_STATIC]:
		light.occlusion_mode = mode
		widths.append(count_in_row(await capture(close_up), 60, 0.1, 0.65))
	check_between(widths[0], 1, 16, "the width of a live shadow's edge")
	check_equal(widths[0], widths[1], "that width, against a static shadow's,")
	light.occlusion_resolution *= 3
	check(count_in_row(await capture(close_up), 60, 0.1, 0.65) < widths[0] / 2.0, "more resolution sharpens it")


func test_there_is_no_acne_at_any_slant():
	light.spot_attenuation = 0.0
	light.spot_range = 100.0
	light.light_energy = 0.8
	for degrees in [0, 45, 70, 82]:
		var direction = Vector3.BACK.rotated(Vector3(0.3, 1, 0).normalized(), deg_to_rad(degrees))
		light.look_at_from_position(direction * 6.0, Vector3.ZERO)
		var image = await picture(1)
		var roughest = 0.0
		for y in range(45, 75):
			for x in range(65, 95):
				var around = (image.get_pixel(x - 1, y).v + image.get_pixel(x + 1, y).v) / 2.0
				roughest = maxf(roughest, absf(image.get_pixel(x, y).v - around))
		check(image.get_pixel(80, 60).v > 0.25, "the wall is lit at %d°" % degrees)
		check_between(roughest, 0.0, 0.015, "roughness at %d°" % degrees)


func test_the_cull_mask_leaves_objects_unlit():
	var blocker = _add_blocker()
	blocker.layers = 2
	light.light_cull_mask = 1
	var image = await picture(1)
	check_hue(seen_at(image, BLOCKER), Color.BLACK, "the object outside the mask")
	check_hue(color_at(image, Vector2(0.2, 0.5)), Color.WHITE, "the wall")


func _check_view(image, through, what):
	check_hue(seen_at(image, Vector3(-0.5, 0.3, 0), through), Color.RED, what + ": the top left")
	check_hue(seen_at(image, Vector3(0.4, -0.3, 0), through), Color.WHITE, what + ": the rest")
	check_hue(seen_at(image, SHADOW, through), Color.BLACK, what + ": the shadow")


func test_it_is_right_from_any_camera():
	add_patch(Rect2(0, 0, 0.5, 0.5), Color.RED)
	_add_blocker()
	var views = {
		"inside the cone": {position = Vector3(0.2, 0, 2), fov = 90},
		"in the lens": {position = light.position + Vector3(0, 0.6, 0), fov = 60},
		"with a far plane inside the cone": {position = Vector3(0, 0, 6), fov = 45, far = 6.5},
		"orthogonal": {projection = Camera3D.PROJECTION_ORTHOGONAL, size = 5},
		"orthogonal, inside the cone": {position = Vector3(0, 0, 1), far = 100},
	}
	for view in views:
		for property in views[view]:
			camera.set(property, views[view][property])
		_check_view(await picture(1), camera, view)


func test_split_screen():
	add_patch(Rect2(0, 0, 0.5, 0.5), Color.RED)
	_add_blocker()
	var second = add_screen(Vector2i(120, 160), {own_world_3d = false, world_3d = screen.find_world_3d()})
	var eye = add(Camera3D.new(), {environment = environment}, second)
	eye.look_at_from_position(Vector3(-3, 1, 4), Vector3.ZERO)
	_check_view(await picture(1), camera, "the first player")
	_check_view(second.get_texture().get_image(), eye, "the second player")


func test_scaled_3d():
	add_patch(Rect2(0, 0, 0.5, 0.5), Color.RED)
	_add_blocker()
	screen.scaling_3d_scale = 0.7
	if scaling_loses_depth():
		await picture(30)
		check_logged("Set Scaling 3D > Scale to 1")
		screen.scaling_3d_scale = 1.0
	_check_view(await picture(), camera, "scaled")


func test_msaa():
	add_patch(Rect2(0, 0, 0.5, 0.5), Color.RED)
	_add_blocker()
	screen.msaa_3d = Viewport.MSAA_4X
	_check_view(await picture(), camera, "MSAA")
	if is_mobile_before_4_6():
		check_logged("Turn MSAA 3D off")


func test_helpers_are_invisible():
	environment.ambient_light_color = Color(0.4, 0.4, 0.4)
	environment.background_color = Color.SKY_BLUE
	paint.color = Color.BLACK
	light.beam_enabled = true
	camera.cull_mask = 0xFFFFFFFF
	var decal = {texture_albedo = Make.filled_texture(Color.RED), size = Vector3(3, 3, 3), position = light.position}
	add(Decal.new(), decal, screen)
	wall.scale = Vector3(0.1, 0.1, 1)
	for at in [Vector3(0, 0, 6), light.position, Vector3(0.1, 0, 4.1)]:
		camera.position = at
		light.hide()
		var without = await picture(1)
		light.show()
		check_between(largest_difference(await picture(1), without), 0, 1, "the change seen from %s" % at)


func test_a_transparent_viewport_stays_transparent():
	screen.transparent_bg = true
	environment.background_mode = Environment.BG_CLEAR_COLOR
	light.beam_enabled = true
	wall.scale = Vector3(0.05, 0.05, 1)
	var image = await picture()
	check_equal(color_at(image, MIDDLE).a, 1.0, "the wall's alpha")
	check_equal(color_at(image, Vector2(0.2, 0.5)).a, 0.0, "alpha beside the wall")


func test_one_projector_does_not_tint_another():
	var other = add_light({backend = DIRECT, source_viewport = add_card(Color.RED), beam_enabled = true})
	other.beam_density = 0.001
	paint.color = Color.GREEN
	var together = color_at(await picture(), MIDDLE)
	other.hide()
	check_near(together.g, color_at(await picture(), MIDDLE).g, 0.02, "the green light")
	check(together.r > 0.5, "the red light adds to it")
