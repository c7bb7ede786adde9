@static_unload
extends "res://tests/projector/stage.gd"
## A direct light with a white picture, and a SpotLight3D to compare it with.

## Well inside the frame, for a camera that looks at the middle of the wall.
const INSIDE = Rect2i(44, 44, 72, 32)
const SHARED = [
	"transform",
	"light_color",
	"light_energy",
	"light_intensity_lumens",
	"light_temperature",
	"light_negative",
	"light_specular",
	"light_cull_mask",
	"spot_range",
	"spot_attenuation",
	"shadow_opacity",
	"shadow_caster_mask",
	"distance_fade_enabled",
	"distance_fade_begin",
	"distance_fade_length",
]

## Outlives each test, so that its shader is compiled once.
static var _plain = StandardMaterial3D.new()

## Compatibility adds a shadowed light after tonemapping, so that only in the dark is it a true reference.
var spot_has_shadow = true


func before():
	# Direct is not Mobile's default, and a software driver takes longest to compile its materials there.
	if renderer() == "mobile" and "drawn" in runs_in() and options.get("direct") != "all":
		return skip("slow on Mobile; pass --direct=all")
	if is_mobile_before_4_6():
		return skip("direct is always matte on Mobile before Godot 4.6")
	super()
	screen.positional_shadow_atlas_size = 2048
	light.backend = DIRECT
	# At this attenuation the frame's corners get no extra light.
	light.spot_attenuation = -1.0
	light.light_energy = 0.12


func add_mesh(mesh, at, material = {}):
	_plain.get_rid()
	var surface = StandardMaterial3D.new()
	for property in material:
		surface.set(property, material[property])
	return add(MeshInstance3D.new(), {mesh = mesh, position = at, material_override = surface}, screen)


func ball(radius, segments = 24):
	var mesh = SphereMesh.new()
	mesh.radius = radius
	mesh.height = 2.0 * radius
	mesh.radial_segments = segments
	mesh.rings = segments / 2
	return mesh


func square(side):
	var mesh = QuadMesh.new()
	mesh.size = Vector2(side, side)
	return mesh


## What `viewport` shows with a spot light in place of each of `lights`.
func with_spot_lights(viewport = screen, lights = [light]):
	var spots = []
	for projector in lights:
		var properties = {spot_angle = 45, spot_angle_attenuation = 0.005, shadow_enabled = spot_has_shadow}
		for property in SHARED:
			properties[property] = projector.get(property)
		spots.append(add(SpotLight3D.new(), properties, screen))
		projector.hide()
	var image = await capture(viewport, 2)
	for index in lights.size():
		spots[index].free()
		lights[index].show()
	return image


## In steps of 255.
func mean_difference(image, other, region = INSIDE):
	return image.get_region(region).compute_image_metrics(other.get_region(region), false).mean


func check_like_a_spot_light(what, tolerance = 2.0, region = INSIDE):
	var direct = await picture()
	var spot = await with_spot_lights()
	var nothing = Image.create(spot.get_width(), spot.get_height(), false, spot.get_format())
	check(mean_difference(spot, nothing, region) > 8.0, "%s: the spot light is too dim to compare" % what)
	check_between(mean_difference(direct, spot, region), 0.0, tolerance, "%s: the difference from a spot light" % what)
	return direct


func check_points_like_a_spot_light(what, points, shaded_points = []):
	var direct = await picture()
	var spot = await with_spot_lights()
	if shaded_points and not await _spot_lights_cast_shadows():
		shaded_points = []
	for point in points + shaded_points:
		check_near(seen_at(direct, point), seen_at(spot, point), 0.05, "%s at %s" % [what, point])
	return direct


## On Compatibility, those of a release candidate of Godot 4.5 lose the shadows of small things.
func _spot_lights_cast_shadows():
	if Engine.get_version_info().status == "stable":
		return true
	var cover = add_box(Vector3(0.3, 0.3, 0.05), light.transform * Vector3(0, 0, -1.5))
	cover.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	var covered = await with_spot_lights()
	cover.free()
	return mean_difference(covered, await with_spot_lights()) > 1.0
