extends "res://bench/benchmark.gd"
## An outdoor level at 1280x720, under a sun with a picture. Then the grain of that picture.

const PLAIN: String = "A plain sun"
const FILTER: String = "rendering/lights_and_shadows/directional_shadow/soft_shadow_filter_quality"
const GREYS: Array[float] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9]

var _screen: SubViewport
var _camera := Camera3D.new()
var _trees := Node3D.new()


func run() -> void:
	_build_level()
	var clouds: int = ProjectorDirectionalLight.PATTERN_CLOUDS
	var caustics: int = ProjectorDirectionalLight.PATTERN_CAUSTICS
	var in_color: int = ProjectorDirectionalLight.COLOR_FULL
	var cases: Dictionary[String, Callable] = {
		PLAIN: func() -> Node: return _aimed(DirectionalLight3D.new()),
		"No source": _projector.bind({}),
		"Grey clouds that only drift": _projector.bind({source_pattern = clouds}),
		"Grey caustics, drawn on every frame": _projector.bind({source_pattern = caustics, pattern_speed = 1.0}),
		"Clouds with reduce_grain": _projector.bind({source_pattern = clouds, reduce_grain = true}),
		"Clouds, and get_light_at() on every frame": _asked.bind(clouds),
		"Clouds in colour": _projector.bind({source_pattern = clouds, color_mode = in_color}),
	}
	print_table("The sun", await measure(_screen, cases, 40.0), [PLAIN])
	await _print_grain()


func _build_level() -> void:
	_screen = add_screen(Vector2i(1280, 720))
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	_camera.environment.ambient_light_color = Color(0.4, 0.4, 0.4)
	_camera.position = Vector3(0.0, 5.0, 0.0)
	_camera.rotation_degrees.x = -15.0
	_screen.add_child(_camera)
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(0.6, 0.6, 0.6)
	var ground := PlaneMesh.new()
	ground.size = Vector2(600.0, 600.0)
	ground.material = material
	_add_mesh(ground, Vector3.ZERO, _screen)
	var crown := SphereMesh.new()
	crown.radius = 2.0
	crown.height = 6.0
	crown.radial_segments = 16
	crown.rings = 8
	crown.material = material
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for tree: int in 120:
		_add_mesh(crown, Vector3(random.randf_range(-90.0, 90.0), 3.0, random.randf_range(-110.0, -12.0)), _trees)
	_screen.add_child(_trees)


func _add_mesh(mesh: Mesh, place: Vector3, parent: Node) -> void:
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.position = place
	parent.add_child(instance)


func _aimed(sun: DirectionalLight3D) -> DirectionalLight3D:
	sun.rotation_degrees = Vector3(-55.0, 35.0, 0.0)
	sun.shadow_enabled = true
	return sun


func _projector(properties: Dictionary) -> Node:
	var sun := ProjectorDirectionalLight.new()
	sun.frame_size = Vector2(100.0, 100.0)
	# Clouds are redrawn ten times a second, which is on every frame only in software.
	sun.pattern_speed = 0.0
	sun.frame_repeat = true
	sun.frame_scroll = Vector2.ONE
	for property: String in properties:
		sun.set(property, properties[property])
	return _aimed(sun)


func _asked(pattern: int) -> Node:
	var sun: ProjectorDirectionalLight = _projector({source_pattern = pattern})
	get_tree().process_frame.connect(sun.get_light_at.bind(Vector3(0.0, 0.0, -20.0)))
	return sun


## The deviation of bare ground under nine even greys, in levels of 255.
func _print_grain() -> void:
	_trees.hide()
	_screen.size = Vector2i(128, 128)
	_camera.rotation_degrees.x = -90.0
	var usual: int = ProjectSettings.get_setting(FILTER)
	var rows: Array[Array] = []
	rows.append(["Soft Low"] + await _grain(RenderingServer.SHADOW_QUALITY_SOFT_LOW, false))
	rows.append(["With reduce_grain"] + await _grain(RenderingServer.SHADOW_QUALITY_SOFT_LOW, true))
	rows.append(["Soft Medium"] + await _grain(RenderingServer.SHADOW_QUALITY_SOFT_MEDIUM, false))
	rows.append(["Soft High"] + await _grain(RenderingServer.SHADOW_QUALITY_SOFT_HIGH, false))
	_set_filter(usual)
	print_rows("The sun's grain, in levels of 255", ["", "Mean", "Worst"], rows)


func _grain(quality: int, is_reduced: bool) -> Array:
	_set_filter(quality)
	var sun: ProjectorDirectionalLight = _projector({reduce_grain = is_reduced, directional_shadow_max_distance = 60.0})
	_screen.add_child(sun)
	var mean: float = 0.0
	var worst: float = 0.0
	for grey: float in GREYS:
		var image := Image.create_empty(4, 4, false, Image.FORMAT_RGB8)
		image.fill(Color(grey, grey, grey).linear_to_srgb())
		sun.source_texture = ImageTexture.create_from_image(image)
		await draw_frames(1)
		var deviation: float = _deviation(_screen.get_texture().get_image())
		mean += deviation / GREYS.size()
		worst = maxf(worst, deviation)
	sun.free()
	return [mean, worst]


func _set_filter(quality: int) -> void:
	ProjectSettings.set_setting(FILTER, quality)
	RenderingServer.directional_soft_shadow_filter_set_quality(quality as RenderingServer.ShadowQuality)


func _deviation(image: Image) -> float:
	var sum: float = 0.0
	var squares: float = 0.0
	for y: int in image.get_height():
		for x: int in image.get_width():
			var level: int = image.get_pixel(x, y).g8
			sum += level
			squares += level * level
	var count: int = image.get_width() * image.get_height()
	return sqrt(maxf(squares / count - pow(sum / count, 2.0), 0.0))
