extends "res://tests/support/test_case.gd"
## What a game can ask a 2D light.

var screen
var light


func before():
	screen = add_screen(Vector2i(160, 120))
	add(CanvasModulate.new(), {color = Color.BLACK}, screen)
	add(ColorRect.new(), {size = Vector2(160, 120)}, screen)
	var image = Make.filled_image(Color(0.2, 0.8, 0.4), Vector2i(40, 20))
	image.fill_rect(Rect2i(0, 0, 20, 10), Color.RED)
	image.fill_rect(Rect2i(0, 10, 20, 10), Color(0, 0, 1, 0.5))
	var properties = {source_texture = ImageTexture.create_from_image(image), texture_scale = 3.0}
	light = add(ProjectorLight2D.new(), properties.merged({position = Vector2(80, 60)}), screen)


func _settle():
	light.get_light_at(Vector2.ZERO)
	await frames(5)


func test_the_light_is_what_a_white_floor_shows():
	light.rotation = 0.5
	light.offset = Vector2(6, 0)
	light.energy = 0.8
	light.color = Color(1, 0.7, 1)
	await _settle()
	var image = await capture(screen)
	for uv in [Vector2(0.3, 0.25), Vector2(0.3, 0.75), Vector2(0.8, 0.5), Vector2(0.5, 1.2)]:
		var point = light.transform * ((uv - Vector2(0.5, 0.5)) * Vector2(120, 60) + light.offset)
		check_near(light.get_picture_uv(point), uv, 1e-4, "the UV")
		check_near(light.get_light_at(point), image.get_pixelv(point), 0.02, "the light at %s" % uv)
	light.enabled = false
	check_equal(light.get_light_at(Vector2(100, 70)), Color.BLACK, "a light that is off")


func test_occluders_cast_shadows_also_out_of_view():
	light.position.x += 5000
	light.shadow_enabled = true
	var shape = OccluderPolygon2D.new()
	shape.polygon = [Vector2(-4, -4), Vector2(4, -4), Vector2(4, 4), Vector2(-4, 4)]
	var body = add(LightOccluder2D.new(), {occluder = shape, position = light.position + Vector2(25, 8)}, screen)
	await _settle()
	check_equal(light.get_light_at(light.position + Vector2(50, 16)), Color.BLACK, "the light in the shadow")
	check_near(light.get_light_at(light.position + Vector2(50, -16)).g, 0.8, 0.01, "the light beside it")
	check_near(light.get_light_at(body.position, 5.0).g, 0.8, 0.01, "the light on the body")
	body.occluder_light_mask = 2
	await _settle()
	check_near(light.get_light_at(light.position + Vector2(50, 16)).g, 0.8, 0.01, "the light past another mask")


func test_asking_changes_no_picture():
	light.shadow_enabled = true
	var plain = await capture(screen, 3)
	await _settle()
	check_equal((await capture(screen)).compute_image_metrics(plain, false).max, 0.0, "the change in the picture")
