@static_unload
extends "res://tests/support/test_case.gd"
## A dark room for the projector's tests: a matte wall at z = 0, a light 4 m in front of it and a camera
## behind the light. Its own "card" is a SubViewport that the tests paint.

const ENGINE = ProjectorSpotLight.BACKEND_ENGINE
const DIRECT = ProjectorSpotLight.BACKEND_DIRECT
const MANUAL = ProjectorSpotLight.REFRESH_MANUAL
const THROW = 4.0
const CARD_SIZE = Vector2i(128, 64)
const MIDDLE = Vector2(0.5, 0.5)
## Enough for a rebuild of the atlas, which is a frame late.
const SETTLE = 2
const ATLAS_UPDATES = "limelight/projector/atlas_updates"
const REBUILD = 1
const IN_PLACE = 0

## Outlives each test, so that the wall's shader is compiled once.
static var _matte = StandardMaterial3D.new()

var screen
var camera
var environment
var wall
var card
var paint
var light


func before():
	screen = add_screen(Vector2i(160, 120), {positional_shadow_atlas_size = 512})
	environment = Environment.new()
	environment.background_mode = Environment.BG_COLOR
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera = add(Camera3D.new(), {position = Vector3(0, 0, 6), fov = 45, environment = environment}, screen)
	wall = add_box(Vector3(20, 20, 0.2), Vector3(0, 0, -0.1))
	card = add_card(Color.WHITE)
	paint = card.get_child(0)
	light = add_light({source_viewport = card})


func after():
	ProjectSettings.set_setting(ATLAS_UPDATES, null)


## The back ends that this renderer has.
func back_ends():
	return [DIRECT] if renderer() == "gl_compatibility" else [ENGINE, DIRECT]


## A fault of the engine.
func scaling_loses_depth():
	return renderer() == "gl_compatibility" and Engine.get_version_info().hex in [0x040500, 0x040501]


func add_light(properties = {}):
	var defaults = {position = Vector3(0, 0, THROW), light_energy = 2.0}
	return add(ProjectorSpotLight.new(), defaults.merged(properties, true), screen)


func add_box(size, at, color = Color.WHITE):
	_matte.specular_mode = BaseMaterial3D.SPECULAR_DISABLED
	_matte.metallic_specular = 0.0
	var mesh = BoxMesh.new()
	mesh.size = size
	mesh.material = _matte.duplicate()
	mesh.material.albedo_color = color
	_matte.get_rid()
	return add(MeshInstance3D.new(), {mesh = mesh, position = at}, screen)


func add_card(color, parent = self):
	var viewport = add(SubViewport.new(), {size = CARD_SIZE, transparent_bg = true, disable_3d = true}, parent)
	add(ColorRect.new(), {color = color, size = Vector2(4096, 4096)}, viewport)
	return viewport


## Paints a part of the card, given in UV.
func add_patch(rect, color):
	var size = Vector2(card.size)
	return add(ColorRect.new(), {color = color, position = rect.position * size, size = rect.size * size}, card)


func picture(count = SETTLE):
	return await capture(screen, count)


## Where a UV of the picture should land on the wall, if its corners are just inside a 30° cone.
func on_wall(uv, aspect = 2.0):
	var half = Vector2(aspect, 1.0).normalized() * THROW * tan(deg_to_rad(30.0)) * 0.985
	return Vector3((uv.x * 2.0 - 1.0) * half.x, (1.0 - uv.y * 2.0) * half.y, 0.0)


func seen_at(image, point, through = camera):
	return image.get_pixelv(through.unproject_position(point))


func color_at(image, uv, aspect = 2.0):
	return seen_at(image, on_wall(uv, aspect))


func brightness(color):
	return color.srgb_to_linear().get_luminance()


## The nearest of black, white and the six pure hues.
func hue_of(color):
	if color.v < 0.08:
		return Color.BLACK
	return Color(float(color.r > color.v / 2), float(color.g > color.v / 2), float(color.b > color.v / 2))


func check_hue(color, expected, what):
	var back_end = "direct" if is_instance_valid(light) and light.get_active_backend() == DIRECT else "engine"
	return check(hue_of(color) == expected, "%s (%s) is %s, not like %s" % [what, back_end, color, expected])


func check_shows(expected, what, count = SETTLE):
	return check_hue(color_at(await picture(count), MIDDLE), expected, what)


## The box round the pixels that are brighter than `least`.
func lit_rect(image, least = 0.3):
	var rect = Rect2i()
	for y in image.get_height():
		for x in image.get_width():
			if image.get_pixel(x, y).v > least:
				rect = rect.merge(Rect2i(x, y, 1, 1)) if rect.has_area() else Rect2i(x, y, 1, 1)
	return rect


## The number of pixels in a row whose value is within these bounds.
func count_in_row(image, y, least, most = 1.0):
	var values = range(image.get_width()).map(func(x): return image.get_pixel(x, y).v)
	return values.filter(func(value): return value >= least and value <= most).size()


func largest_difference(image, other):
	return image.compute_image_metrics(other, false).max


func draw_calls():
	return RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)


func packed(node):
	var scene = PackedScene.new()
	scene.pack(node)
	node.free()
	return scene
