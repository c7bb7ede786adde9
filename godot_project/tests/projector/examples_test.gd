extends "res://tests/support/test_case.gd"
## The projectors' example scenes.


func test_each_example_throws_a_warm_picture_on_a_cold_scene():
	for example in ["projected_text", "light_2d"]:
		var properties = {size_2d_override = Vector2i(1280, 720), size_2d_override_stretch = true}
		var screen = add_screen(Vector2i(160, 90), properties.merged({positional_shadow_atlas_size = 512}))
		var scene = add(load("res://examples/%s/%s.tscn" % [example, example]).instantiate(), {}, screen)
		var light = scene.find_children("Projector*")[0]
		check_equal(light.get_setup_warnings().size(), 0, "the warnings of " + example)
		check_between(_warm_pixels(await capture(screen, 3)), 30, 4000, "the lit pixels of " + example)
		light.hide()
		check_equal(_warm_pixels(await capture(screen)), 0, "the lit pixels with no light")
		screen.queue_free()


func _warm_pixels(image):
	var count = 0
	for y in image.get_height():
		for x in image.get_width():
			count += int(image.get_pixel(x, y).r > image.get_pixel(x, y).b + 0.12)
	return count
