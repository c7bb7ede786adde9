extends "res://tests/projector/stage.gd"
## The light in the air, seen from the side against black.

const UPPER = Vector3(0, 0.3, 2)
const LOWER = Vector3(0, -0.3, 2)


func before():
	super()
	camera.look_at_from_position(Vector3(6, 0, 2), Vector3(0, 0, 2))
	paint.color = Color.BLUE
	add_patch(Rect2(0, 0, 1, 0.5), Color.RED)
	light.light_energy = 6.0
	light.beam_enabled = true
	light.beam_dust = 0.0


func _air(image, point):
	var pixel = Vector2i(camera.unproject_position(point))
	var area = image.get_region(Rect2i(pixel - Vector2i(2, 2), Vector2i(4, 4)))
	area.shrink_x2()
	area.shrink_x2()
	return area.get_pixel(0, 0)


func test_shafts_carry_the_pictures_colours():
	for backend in back_ends():
		light.backend = backend
		light.beam_enabled = true
		var image = await picture()
		check_hue(_air(image, UPPER), Color.RED, "the upper shaft")
		check_hue(_air(image, LOWER), Color.BLUE, "the lower shaft")
		check_equal(_air(image, Vector3(0, 1.2, 2)).v, 0.0, "the air above the beam")
		light.beam_enabled = false
		check_equal(_air(await picture(1), UPPER).v, 0.0, "the air without a beam")


func test_shafts_follow_the_picture_and_the_density():
	light.beam_density = 0.2
	var thin = _air(await picture(), UPPER).srgb_to_linear().r
	light.beam_density = 0.6
	paint.color = Color.GREEN
	var image = await picture(1)
	check_near(_air(image, UPPER).srgb_to_linear().r / thin, 3.0, 0.4, "the light at three times the density")
	check_hue(_air(image, LOWER), Color.GREEN, "the shaft of a new picture")


func test_geometry_stops_and_hides_it():
	light.beam_dust = 0.5
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 5
	wall.scale.x = 0.5
	add_box(Vector3(3, 1, 0.02), Vector3(0, 0.5, 3), Color.BLACK)
	add_box(Vector3(0.02, 0.4, 0.4), Vector3(3, -0.25, 1.5), Color.BLACK)
	for backend in back_ends():
		light.backend = backend
		var image = await picture()
		check_hue(_air(image, UPPER), Color.BLACK, "the air behind a board")
		check_hue(_air(image, LOWER), Color.BLUE, "the air below it")
		check_equal(_air(image, Vector3(3, -0.25, 1.5)).v, 0.0, "a board in front of the beam")
		check_equal(_air(image, Vector3(0, -0.3, -0.6)).v, 0.0, "the air behind the wall")


func test_dust_drifts_and_pauses():
	var clean = await picture()
	check_equal(largest_difference(await picture(3), clean), 0.0, "the change in clean air")
	light.beam_dust = 1.0
	Engine.time_scale = 20.0
	var dusty = await picture()
	check(largest_difference(await picture(3), dusty) > 10, "dust moves")
	get_tree().paused = true
	var paused = await picture()
	check_equal(largest_difference(await picture(3), paused), 0.0, "the change while paused")


func test_it_shows_from_inside():
	camera.look_at_from_position(Vector3(0.3, -0.4, 1), light.position)
	check_hue(_air(await picture(), LOWER), Color.BLUE, "the view towards the lens")


func test_volumetric_fog_lays_no_white_cone_over_it():
	if renderer() != "forward_plus":
		skip("only Forward+ has volumetric fog")
		return
	var clear = _air(await picture(), UPPER)
	environment.volumetric_fog_enabled = true
	environment.volumetric_fog_density = 0.1
	environment.volumetric_fog_temporal_reprojection_enabled = false
	light.light_volumetric_fog_energy = 4.0
	for backend in back_ends():
		light.backend = backend
		var upper = _air(await picture(3), UPPER)
		check(upper.r > 0.1 and upper.g <= clear.g, "the red shaft of back end %d is %s" % [backend, upper])


func test_haze_and_dust_hang_in_the_world():
	light.beam_dust = 1.0
	paint.color = Color.WHITE
	wall.hide()
	get_tree().paused = true
	var first = await picture()
	for node in [light, camera]:
		node.position.x += 3.0
	check(largest_difference(await picture(), first) > 20, "they move with the light")
	for node in [light, camera]:
		node.position.x -= 3.0
	check_between(largest_difference(await picture(), first), 0, 1, "the change on coming back")


func test_it_has_a_length_a_width_at_the_lens_and_a_fade_near_the_camera():
	var beside_lens = Vector3(0, 0.2, 3.85)
	check_equal(_air(await picture(), beside_lens).v, 0.0, "the air beside a point of light")
	light.beam_lens_radius = 0.3
	light.beam_length = 2.5
	var image = await picture()
	check_hue(_air(image, beside_lens), Color.RED, "the air in front of a wide lens")
	check_equal(_air(image, Vector3(0, 0.2, 4.5)).v, 0.0, "the air behind the lens")
	check_equal(_air(image, Vector3(0, 0.3, 1.0)).v, 0.0, "the air beyond its length")
	light.beam_length = 0.0
	camera.look_at_from_position(UPPER, UPPER + Vector3.LEFT)
	var thick = brightness((await picture()).get_pixel(80, 60))
	light.beam_near_fade = 4.0
	check(brightness((await picture()).get_pixel(80, 60)) < thick / 4.0, "it hides the room from inside")


func test_the_haze_is_whole_in_front_of_what_stands_in_it():
	paint.color = Color.WHITE
	card.get_child(1).hide()
	camera.look_at_from_position(Vector3(1.2, 0, 0.8), Vector3(0.2, 0, 2))
	for color in [Color.WHITE, Color.BLACK]:
		var post = add_box(Vector3(0.1, 3, 0.1), Vector3(0.2, 0, 2), color)
		var image = await picture()
		check_equal(count_in_row(image.get_region(Rect2i(70, 60, 20, 1)), 0, 0.0, 0.15), 0, "the dark pixels")
		post.free()


func test_opaque_fog_hides_its_dust():
	light.beam_dust = 1.0
	environment.fog_enabled = true
	environment.fog_light_color = Color(0.1, 0.1, 0.1)
	environment.fog_density = 3.0
	var image = await picture()
	light.hide()
	check_between(largest_difference(await picture(), image), 0, 2, "what shows of the beam")


func test_it_is_as_bright_before_a_blended_pane_as_before_an_opaque_one():
	environment.background_color = Color.GRAY
	var pane = add_box(Vector3(0.02, 2, 2), Vector3(-3, 0, 2), Color(0, 0, 0, 0.95))
	var beside = Vector3(0, 0.4, 0.8)
	for shading in [ProjectorSpotLight.SHADING_FULL, ProjectorSpotLight.SHADING_MATTE]:
		light.direct_shading = shading
		pane.mesh.material.transparency = BaseMaterial3D.TRANSPARENCY_DISABLED
		var opaque = await picture(3)
		pane.mesh.material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		var blended = await picture(3)
		check(_air(blended, UPPER).r > _air(opaque, UPPER).r * 0.9, "its red falls to %s" % _air(blended, UPPER))
		check_near(_air(blended, beside), _air(opaque, beside), 0.01, "the beam beside the pane")


func test_haze_softens_its_edge_and_pales_its_colours_with_distance():
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = 3
	light.light_energy = 12.0
	var image = await picture()
	var edge = on_wall(Vector2(0.5, 0)).y / THROW
	var near = _air(image, Vector3(0, edge * 0.6, 3)).srgb_to_linear()
	var far = _air(image, Vector3(0, edge * 0.6 * 3.5, 0.5)).srgb_to_linear()
	check(far.g / far.r > near.g / near.r * 1.2, "the red shaft goes from %s to %s" % [near, far])
	var levels = [0.8, 0.95, 1.1, 1.4].map(func(share): return _air(image, Vector3(0, edge * share * 3.5, 0.5)).r)
	check(levels[0] > levels[1] and levels[1] > levels[2] and levels[2] > 0.02, "across its edge it is %s" % [levels])
	check_equal(levels[3], 0.0, "the air well outside it")
