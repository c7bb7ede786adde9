extends Node
## A user's game with all three nodes, which measures what they draw and quits. It is installed into,
## moved, upgraded and exported, so it leans on nothing outside this folder.

const Report = preload("report.gd")

var _report = Report.new()


func _ready():
	await _check_projector()
	await _check_film()
	await _check_focus()
	_report.close(get_tree())


func _check_projector():
	for color in [Color.RED, Color.GREEN]:
		$Room/Projector/Source/Slide.color = color
		var wall = (await _capture($Room)).get_pixel(64, 64)
		var lead = (wall.r - wall.g) * (color.r - color.g)
		_report.check(lead > 0.3, "a slide of %s makes the wall %s" % [color, wall])
	# After three frames that it could not write in place, it would have given up.
	var has_atlas = RenderingServer.get_current_rendering_method() != "gl_compatibility"
	var in_place = $Room/Projector.is_updated_in_place()
	_report.check(in_place == has_atlas, "writing into the atlas in place is %s" % in_place)


func _check_film():
	for intensity in [0.0, 1.0]:
		$Reel/Grey/Film.intensity = intensity
		var picture = await _capture($Reel)
		var levels = {}
		for x in range(140, 180):
			levels[picture.get_pixel(x, 90).g8] = true
		var has_grain = levels.size() > 2
		_report.check(has_grain == (intensity > 0.0), "film at %s gives %d greys" % [intensity, levels.size()])
	$Reel/Grey.color = Color.RED
	$Reel/Grey/Film.stock.lut = get_meta("lut")
	var graded = (await _capture($Reel)).get_pixel(160, 90)
	_report.check(graded.b > 0.8 and graded.r < 0.2, "red through a .cube file is %s" % graded)


func _check_focus():
	$Level/Focus.effect = ScreenFocusController.EFFECT_WIPE
	$Level/Focus.intensity = 0.7
	for x in [40, 280]:
		$Level/Player.position.x = x
		var picture = await _capture($Level)
		var near = picture.get_pixel(x, 90).v
		var far = picture.get_pixel(320 - x, 90).v
		_report.check(near > 0.9 and far < 0.1, "the wipe leaves %.2f at the player and %.2f afar" % [near, far])


func _capture(viewport):
	for frame in 6:
		await RenderingServer.frame_post_draw
	return viewport.get_texture().get_image()
