extends "res://tests/projector/stage.gd"
## Bounce and glare.

## On a side wall, outside the cone.
const SIDE = Vector3(-2.4, 0, 1.5)
## The real light comes a few frames late.
const LATE = 7


func _add_side_wall():
	add_box(Vector3(0.2, 6, 4), Vector3(-2.5, 0, 2))
	camera.fov = 70


## Looks back at the lens from this point.
func _face_lens(from):
	camera.look_at_from_position(from, light.position)
	light.lens_glare = 1.0
	light.beam_lens_radius = 0.05


func _halo(image):
	return image.get_pixel(80, 64)


func test_bounce_lights_the_room_in_the_pictures_colour_and_spares_the_picture():
	_add_side_wall()
	add_patch(Rect2(0.4, 0.3, 0.2, 0.4), Color.BLACK)
	light.light_energy = 5.0
	var without = await picture()
	check_equal(seen_at(without, SIDE), Color.BLACK, "the side wall with no bounce")
	light.bounce_energy = 2.0
	for color in [Color.RED, Color.GREEN, Color.WHITE]:
		paint.color = color
		check_hue(seen_at(await picture(LATE), SIDE), color, "the side wall")
	var image = await picture()
	var white = brightness(color_at(image, Vector2(0.25, 0.5)))
	check(brightness(color_at(image, MIDDLE)) < white / 25.0, "black in the picture is %s" % color_at(image, MIDDLE))
	check(color_at(image, Vector2(0.5, -0.3)).v > 0.02, "the wall around the picture is black")
	paint.color = Color.BLACK
	check_equal(seen_at(await picture(LATE), SIDE), Color.BLACK, "the side wall beside a black picture")


func test_bounce_needs_only_a_surface_and_lasts_while_the_picture_is_out_of_view():
	_add_side_wall()
	camera.look_at_from_position(Vector3(-1.9, 0, 1.5), SIDE)
	light.spot_angle = 15
	light.light_energy = 10.0
	light.bounce_energy = 4.0
	light.occlusion_mode = ProjectorSpotLight.OCCLUSION_OFF
	wall.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	check_hue(seen_at(await picture(2 * LATE), SIDE), Color.WHITE, "the side wall")
	wall.hide()
	check_equal(seen_at(await picture(2 * LATE), SIDE), Color.BLACK, "the side wall with nothing to bounce from")


func test_the_lens_shines_in_the_colour_that_is_aimed_at_the_viewer_and_a_little_from_the_side():
	paint.color = Color.BLUE
	add_patch(Rect2(0, 0, 0.5, 1), Color.RED)
	_face_lens(Vector3(-1, 0, 1))
	var inside = _halo(await picture())
	check_hue(inside, Color.RED, "the glare seen from the red half")
	_face_lens(Vector3(1, 0, 1))
	check_hue(_halo(await picture()), Color.BLUE, "the glare seen from the blue half")
	_face_lens(Vector3(2.6, 0, 2.2))
	var aside = await picture()
	check(aside.get_pixel(80, 60).v > 0.2 and _halo(aside).v < inside.v / 2.0, "from the side it is %s" % _halo(aside))
	camera.position = Vector3(0, 0, 7)
	camera.rotation = Vector3.ZERO
	wall.hide()
	check_equal((await picture()).get_pixel(80, 60), Color.BLACK, "the lens from behind")


func test_geometry_hides_the_glare_gradually():
	_face_lens(Vector3(0, 0, 1))
	light.light_energy = 0.5
	var board = add_box(Vector3(1, 1, 0.02), Vector3(0, 0, 2.5), Color.BLACK)
	var levels = []
	for edge in [-0.1, -0.012, 0.012, 0.1]:
		board.position.x = edge - 0.5
		levels.append(_halo(await picture(1)).v)
	check(levels[0] > levels[1] and levels[1] > levels[2] and levels[2] > levels[3], "the levels are %s" % [levels])
	check_equal(levels[3], 0.0, "the glare of a hidden lens")
