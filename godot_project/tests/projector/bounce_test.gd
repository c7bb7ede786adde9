extends "res://tests/projector/stage.gd"
## The bounce in a room, with a sealed corridor beside it and another room behind the picture.

const CEILING = Vector3(0, 1.5, 1.5)
## The real lights come a few frames late.
const LATE = 6
## What the real lights give the ceiling at a `bounce_energy` of 1.
const LIGHT_ON_CEILING = 0.184


func before():
	super()
	for y in [-1.6, 1.6]:
		add_box(Vector3(12, 0.2, 12), Vector3(0, y, 2))
	for x in [2.5, 5.0]:
		add_box(Vector3(0.3, 3, 12), Vector3(x, 0, 2))
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_DISABLED
	# The default on phones, and half that of others.
	screen.positional_shadow_atlas_size = 2048
	camera.fov = 70
	light.spot_angle = 20
	light.light_energy = 8.0
	light.bounce_energy = 2.0


func _brightest(image):
	var black = Image.create_empty(image.get_width(), image.get_height(), false, image.get_format())
	black.fill(Color.BLACK)
	return largest_difference(image, black)


func test_it_stays_in_its_room():
	check(seen_at(await picture(LATE), CEILING).v > 0.2, "the ceiling is dark")
	check(seen_at(await picture(), Vector3(2.35, 0, 1.5)).v > 0.2, "the corridor's wall is dark on the room's side")
	camera.look_at_from_position(Vector3(3.4, 0, 6), Vector3(4.2, -0.3, 0))
	check_between(_brightest(await picture()), 0, 6, "the light in the corridor")
	camera.look_at_from_position(Vector3(0, 0, -3.5), Vector3(0, -0.5, 0))
	check_between(_brightest(await picture()), 0, 6, "the light behind the picture")


func test_it_follows_the_light_into_the_next_room():
	await picture(LATE)
	light.position.x = 3.75
	light.spot_angle = 10
	camera.look_at_from_position(Vector3(0, 0, 6), Vector3.ZERO)
	check_between(_brightest((await picture(2 * LATE)).get_region(Rect2i(0, 0, 100, 120))), 0, 6, "the light left behind")
	camera.position.x = 3.75
	check(seen_at(await picture(), Vector3(3.75, 1.5, 1.5)).v > 0.1, "the corridor's ceiling is dark")


func test_it_is_as_bright_in_any_dark_surroundings():
	var lit = seen_at(await picture(LATE), CEILING).v
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_BG
	environment.background_color = Color.WHITE
	environment.background_energy_multiplier = 0.0
	check_near(seen_at(await picture(), CEILING).v, lit, 0.03, "the ceiling under a dimmed background")
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.sky.sky_material = Make.material("shader_type sky; void sky() { COLOR = vec3(0.0); }")
	environment.background_energy_multiplier = 1.0
	check_near(seen_at(await picture(), CEILING).v, lit, 0.03, "the ceiling under a black sky")


func test_a_pale_room_gives_back_more_than_a_dark_one_and_as_much_on_every_renderer():
	for ambient in [0.0, 0.05]:
		environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
		environment.ambient_light_color = Color(ambient, ambient, ambient)
		for shade in [1.0, 0.6]:
			var albedo = Color(shade, shade, shade)
			for box in screen.find_children("*", "MeshInstance3D", false, false):
				box.mesh.material.albedo_color = Color.WHITE if box == wall else albedo
			light.bounce_energy = 0.0
			var unlit = seen_at(await picture(), CEILING).srgb_to_linear().g
			light.bounce_energy = 1.0
			var gain = seen_at(await picture(LATE), CEILING).srgb_to_linear().g - unlit
			var what = "the light on a ceiling of %s, in an ambient light of %s" % [shade, ambient]
			check_near(gain / albedo.srgb_to_linear().g, LIGHT_ON_CEILING, 0.025, what)


func test_it_is_back_as_soon_as_it_is_switched_on():
	var lit = seen_at(await picture(LATE), CEILING).v
	for switch in [["bounce_energy", 0.0], ["visible", false]]:
		var on = light.get(switch[0])
		light.set(switch[0], switch[1])
		check_equal(seen_at(await picture(3), CEILING).v, 0.0, "the ceiling without " + switch[0])
		light.set(switch[0], on)
		check_near(seen_at(await picture(4), CEILING).v, lit, 0.03, "the ceiling four frames after " + switch[0])


func test_a_changing_picture_draws_no_shadow_again():
	if renderer() == "gl_compatibility":
		return skip("there the bounce is no real light")
	await picture(2 * LATE)
	for color in [Color.RED, Color.GRAY, Color.BLUE, Color.WHITE]:
		paint.color = color
		await picture(1)
		var draws = screen.get_render_info(Viewport.RENDER_INFO_TYPE_SHADOW, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME)
		check_equal(draws, 0, "the shadows' draw calls")
