extends "res://tests/projector/comparison.gd"
## Lumens, kelvins and the camera's exposure, in a project that uses physical light units.


func runs_in():
	return ["physical_units"]


func before():
	super()
	spot_has_shadow = renderer() != "gl_compatibility"
	camera.attributes = CameraAttributesPhysical.new()
	camera.attributes.frustum_focal_length = 29.0
	camera.attributes.frustum_focus_distance = 6.0
	camera.attributes.exposure_aperture = 2.8
	light.light_intensity_lumens = 8000.0


func test_lumens_temperature_and_exposure_count_as_for_a_spot_light():
	for back_end in back_ends():
		light.backend = back_end
		await _check_units("back end %d" % back_end)
	light.direct_shading = ProjectorSpotLight.SHADING_MATTE
	await _check_units("matte shading")


func test_the_sun_does_not_leak_into_the_picture():
	camera.attributes.exposure_aperture = 22.0
	add(DirectionalLight3D.new(), {light_intensity_lux = 100_000.0, rotation = Vector3(-1.0, 0, 0)}, screen)
	light.light_energy = 0.12 * 64.0
	await check_like_a_spot_light("daylight")


func _check_units(what):
	var changes = [
		[light, "light_intensity_lumens", 2000.0],
		[light, "light_temperature", 2500.0],
		[camera.attributes, "exposure_sensitivity", 25.0],
	]
	var usual = await check_like_a_spot_light(what, 3.0)
	for change in changes:
		var before_change = change[0].get(change[1])
		change[0].set(change[1], change[2])
		var changed = await check_like_a_spot_light("%s, %s" % [what, change[1]], 3.0)
		check(mean_difference(changed, usual) > 10.0, "%s: %s changes nothing" % [what, change[1]])
		change[0].set(change[1], before_change)
