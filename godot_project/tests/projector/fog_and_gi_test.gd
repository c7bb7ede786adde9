extends "res://tests/projector/stage.gd"
## What the engine's volumetric fog and global illumination get of the picture. Only Forward+ has them.

const UPPER = Vector3(0, 0.3, 2)
const LOWER = Vector3(0, -0.3, 2)
const CEILING = Vector3(0, 1.5, 1)
## The picture's mean colour is read back a few frames late.
const LATE = 7


func _is_skipped():
	if renderer() != "forward_plus":
		skip("only Forward+ has volumetric fog and global illumination")
	return skipped != ""


func _add_fog(density):
	camera.look_at_from_position(Vector3(6, 0, 2), Vector3(0, 0, 2))
	environment.volumetric_fog_enabled = true
	environment.volumetric_fog_density = density
	environment.volumetric_fog_length = 8.0
	environment.volumetric_fog_temporal_reprojection_enabled = false
	light.light_energy = 16.0


func _add_ceiling():
	add_box(Vector3(8, 0.4, 6), Vector3(0, 1.7, 2))
	wall.mesh.size = Vector3(8, 4, 0.4)
	wall.position.z = -0.2
	camera.fov = 60
	light.spot_angle = 20
	light.light_energy = 16.0
	paint.color = Color.BLACK


func test_even_fog_shows_the_pictures_shafts_until_a_blocker():
	if _is_skipped():
		return
	_add_fog(0.05)
	var half = add_patch(Rect2(0, 0, 1, 0.5), Color.RED)
	var board = add_box(Vector3(3, 1, 0.02), Vector3(0, 0.5, 3), Color.BLACK)
	for backend in back_ends():
		light.backend = backend
		paint.color = Color.BLUE
		half.show()
		board.hide()
		var image = await picture()
		check_hue(seen_at(image, UPPER), Color.RED, "the upper shaft")
		check_hue(seen_at(image, LOWER), Color.BLUE, "the lower shaft")
		board.show()
		check_hue(seen_at(await picture(), UPPER), Color.BLACK, "the fog behind a board")
		paint.color = Color.BLACK
		half.hide()
		check_equal(seen_at(await picture(), LOWER).v, 0.0, "the fog before a black slide")


func test_fog_takes_as_much_light_as_from_a_spot_light():
	if _is_skipped():
		return
	_add_fog(0.03)
	camera.attributes = CameraAttributesPractical.new()
	camera.attributes.exposure_multiplier = 2.0
	light.frame_shape = ProjectorSpotLight.FRAME_ROUND
	light.light_volumetric_fog_energy = 0.5
	var ours = brightness(seen_at(await picture(), Vector3(0, 0, 2)))
	light.hide()
	var properties = {spot_angle = 30, spot_range = 12, spot_angle_attenuation = 0.01, light_energy = 16}
	add(SpotLight3D.new(), properties.merged({position = light.position, light_volumetric_fog_energy = 0.5}), screen)
	check_near(ours / brightness(seen_at(await picture(), Vector3(0, 0, 2))), 1.0, 0.2, "its share of a spot light's")


func test_a_fog_volume_takes_the_pictures_mean_colour_also_threaded():
	if _is_skipped():
		return
	_add_fog(0.0)
	var volume = add(FogVolume.new(), {position = Vector3(0, 0, 2), material = FogMaterial.new()}, screen)
	volume.material.density = 0.1
	paint.color = Color.GREEN
	check_hue(seen_at(await picture(LATE), UPPER), Color.GREEN, "the volume")
	add_box(Vector3(3, 3, 0.02), Vector3(0, 0, 3.5), Color.BLACK)
	check(seen_at(await picture(), Vector3(0, 0, 1.5)).v < 0.08, "the volume is lit behind a board")
	paint.color = Color.BLACK
	check_equal(seen_at(await picture(LATE), UPPER).v, 0.0, "the volume before a black slide")


func test_a_voxel_gi_gets_the_pictures_light():
	if _is_skipped():
		return
	_add_ceiling()
	var voxels = add(VoxelGI.new(), {subdiv = VoxelGI.SUBDIV_64, size = Vector3(9, 5, 9)}, screen)
	voxels.position.z = 2
	voxels.bake(screen)
	check_equal(seen_at(await picture(LATE), CEILING).v, 0.0, "the ceiling over a black slide")
	paint.color = Color.RED
	check_hue(seen_at(await picture(LATE), CEILING), Color.RED, "the ceiling over a red one")
	camera.look_at_from_position(Vector3(0, 1.2, 1.01), CEILING)
	check_hue(seen_at(await picture(), CEILING), Color.RED, "the ceiling while the picture is out of view")
	light.light_indirect_energy = 0.0
	check_equal(seen_at(await picture(), CEILING).v, 0.0, "the ceiling with no indirect energy")
