@static_unload
extends "res://tests/support/test_case.gd"
## A field for the sun's tests: matte ground at y = 0, a sun straight above it whose picture's top is towards -z, and a
## camera that looks down from 8 m.

const FILTER = "rendering/lights_and_shadows/directional_shadow/soft_shadow_filter_quality"
const ATLAS = "rendering/lights_and_shadows/directional_shadow/size"
const DOWN = Vector3(-PI / 2, 0, 0)
## Mobile draws with a general shader until a special one has compiled, and the two differ by this many levels.
const ROUNDING = 1

## Outlives each test, so that the ground's shader is compiled once.
static var _matte = StandardMaterial3D.new()

var screen
var camera
var environment
var ground
var sun
var _usual = {}


func before():
	for setting in [FILTER, ATLAS]:
		_usual[setting] = ProjectSettings.get_setting(setting)
	# A software renderer takes long over a large map.
	set_shadows(RenderingServer.SHADOW_QUALITY_SOFT_LOW, 1024)
	screen = add_screen(Vector2i(160, 120))
	environment = Environment.new()
	environment.background_mode = Environment.BG_COLOR
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.ambient_light_color = Color(0.4, 0.4, 0.4)
	camera = add_camera(screen)
	ground = add_box(Vector3(400, 0.2, 400), Vector3(0, -0.1, 0))
	sun = add_sun(ProjectorDirectionalLight.new())


func after():
	set_shadows(_usual[FILTER], _usual[ATLAS])


func set_shadows(quality, size = 1024):
	ProjectSettings.set_setting(FILTER, quality)
	ProjectSettings.set_setting(ATLAS, size)
	RenderingServer.directional_soft_shadow_filter_set_quality(quality)
	RenderingServer.directional_shadow_atlas_set_size(size, true)


func add_camera(viewport):
	var properties = {position = Vector3(0, 8, 0), rotation = DOWN, fov = 60, environment = environment}
	return add(Camera3D.new(), properties, viewport)


func add_sun(light, properties = {}):
	var defaults = {rotation = DOWN, shadow_enabled = true, directional_shadow_max_distance = 40.0}
	return add(light, defaults.merged(properties, true), screen)


func add_box(size, at, color = Color(0.75, 0.75, 0.75)):
	_matte.metallic_specular = 0.0
	_matte.get_rid()
	var mesh = BoxMesh.new()
	mesh.size = size
	mesh.material = _matte.duplicate()
	mesh.material.albedo_color = color
	return add(MeshInstance3D.new(), {mesh = mesh, position = at}, screen)


## A picture that lets this share of the light through.
func grey(share):
	return Make.filled_texture(Color(share, share, share).linear_to_srgb())


## A picture with these colours at its top left, top right, bottom left and bottom right.
func quarters(colors):
	var image = Make.filled_image(Color.BLACK, Vector2i(64, 64))
	for index in 4:
		image.fill_rect(Rect2i(Vector2i(index % 2, index >> 1) * 32, Vector2i(32, 32)), colors[index])
	return ImageTexture.create_from_image(image)


func picture():
	return await capture(screen, 2)


## The picture with a plain sun in place of ours.
func plain_picture(properties = {}):
	sun.hide()
	var plain = add_sun(DirectionalLight3D.new(), {transform = sun.transform}.merged(properties, true))
	var image = await picture()
	plain.free()
	sun.show()
	return image


## The mean colour around a point, in levels of 255.
func levels_at(image, point, reach = 4, through = camera):
	var middle = Vector2i(through.unproject_position(point))
	var sum = Vector3.ZERO
	for y in range(-reach, reach + 1):
		for x in range(-reach, reach + 1):
			var color = image.get_pixelv(middle + Vector2i(x, y))
			sum += Vector3(color.r, color.g, color.b)
	return sum * 255.0 / pow(2 * reach + 1, 2)


## The largest difference in any channel between two pictures' means around a point.
func gap_at(image, other, point, reach = 4):
	var gap = (levels_at(image, point, reach) - levels_at(other, point, reach)).abs()
	return gap[gap.max_axis_index()]


## The channels that the sun lights at a point of the ground.
func lit_at(image, x, z, through = camera):
	var levels = levels_at(image, Vector3(x, 0, z), 1, through)
	return Color(float(levels.x > 135), float(levels.y > 135), float(levels.z > 135))


## The deviation of green in a part of the picture, in levels of 255.
func grain_of(image, area = Rect2i(20, 20, 120, 80)):
	var sum = 0.0
	var squares = 0.0
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			var level = image.get_pixel(x, y).g8
			sum += level
			squares += level * level
	return sqrt(maxf(squares / area.get_area() - pow(sum / area.get_area(), 2), 0.0))


func largest_difference(image, other):
	return image.compute_image_metrics(other, false).max
