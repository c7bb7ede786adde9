extends "demo_case.gd"
## Plays the vault's puzzle, by mouse alone.


func test_the_code_and_the_orb_in_the_red_light_open_the_door():
	if renderer() != "gl_compatibility" and options.get("demos") != "all":
		return skip("its materials take a software Vulkan driver long to compile")
	var screen = add_screen(Vector2i(128, 72), {size_2d_override = Vector2i(1280, 720), size_2d_override_stretch = true})
	var vault = add(load(path_of("vault")).instantiate(), {}, screen)
	var mouse = Hand.new(screen)
	var camera = screen.get_camera_3d()
	var light = vault.get_node("%KeypadLight")
	var door = vault.get_node("%Door")
	var shut = door.position.y
	for each in [light, vault.get_node("%Window")]:
		each.beam_enabled = false
		each.direct_shading = ProjectorSpotLight.SHADING_MATTE
	await frames(4)
	await mouse.click(camera.unproject_position(Vector3(1.2, 0.42, 0.9)))
	await frames(4)
	check_equal(door.position.y, shut, "the door's height before the code")
	for digit in "1895":
		var uv = light.get_content().get_node("%Keys/" + digit).get_global_rect().get_center() / Vector2(light.content_size)
		var point = Plane(Vector3.BACK, -1.89).intersects_ray(light.position, light.get_ray_direction(uv))
		await mouse.click(camera.unproject_position(point))
	await until(func(): return door.position.y > shut + 0.2, "the door rose")
	await mouse.click(camera.unproject_position(Vector3(0, 0.42, 0.9)))
	await until(func(): return door.position.y == shut, "the door fell, with the orb in the blue light")
