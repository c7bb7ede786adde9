extends "demo_case.gd"


func test_the_clouds_shade_part_of_the_valley_and_the_keys_reach_the_sun():
	if renderer() != "gl_compatibility" and options.get("demos") != "all":
		return skip()
	var screen = add_screen(Vector2i(160, 90), {size_2d_override = Vector2i(1280, 720), size_2d_override_stretch = true})
	var valley = add(load(path_of("valley")).instantiate(), {}, screen)
	var sun = valley.get_node("%Sun")
	valley.get_node("%Overlay").hide()
	var clouded = await capture(screen, 2)
	for key in [KEY_W, KEY_SPACE]:
		await Hand.new(screen).tap_key(key, {}, 1)
	check_near(sun.frame_scroll.length(), 24.0, 0.01, "the wind")
	await until(func(): return sun.frame_opacity == 0.0, "the plain sun")
	var plain = await capture(screen)
	var shaded = 0
	for y in range(30, 90):
		for x in 160:
			shaded += int(plain.get_pixel(x, y).g > clouded.get_pixel(x, y).g + 0.06)
	check_between(shaded / 9600.0, 0.2, 0.65, "the share of the land under clouds")
