extends "res://tests/projector/click_stage.gd"
## The lights film the scene with cameras of their own. The engine must accept those wherever it accepts the game's.

const ORTHOGONAL = Camera3D.PROJECTION_ORTHOGONAL
const FRUSTUM = Camera3D.PROJECTION_FRUSTUM
const PLAIN_CAMERA = {
	projection = Camera3D.PROJECTION_PERSPECTIVE,
	keep_aspect = Camera3D.KEEP_HEIGHT,
	fov = 75.0,
	near = 0.05,
	far = 4000.0,
	position = Vector3(0, 0, 2),
}
## A viewport's size, and how its camera differs from a plain one.
const VIEWS = [
	[Vector2i(1920, 2), {}],
	[Vector2i(8192, 3), {}],
	[Vector2i(2, 1920), {keep_aspect = Camera3D.KEEP_WIDTH}],
	[Vector2i(2, 8192), {}],
	[Vector2i(256, 72), {fov = 179.0}],
	[Vector2i(160, 120), {fov = 1.0}],
	[Vector2i(160, 120), {near = 0.001}],
	[Vector2i(160, 120), {near = 0.001, far = 0.01}],
	[Vector2i(160, 120), {near = 100.0, far = 1e6, position = Vector3(0, 0, 5e4)}],
	[Vector2i(1920, 2), {projection = ORTHOGONAL, size = 1000.0}],
	[Vector2i(160, 120), {projection = ORTHOGONAL, size = 0.001, near = -10.0}],
	[Vector2i(256, 32), {projection = FRUSTUM, size = 5.0, frustum_offset = Vector2(10, 2)}],
]
const LIGHTS = [
	{spot_angle = 80.0, spot_range = 4096.0, position = Vector3(0, 0, 20)},
	{spot_angle = 0.1, spot_range = 0.05, position = Vector3(0, 0, 1.97)},
]


func test_no_shape_of_view_makes_a_light_log_anything():
	if OS.has_feature("web"):
		return skip("WebGL reports a feedback loop where a cone holds the far end of the camera's view")
	light.rotation = Vector3.ZERO
	light.beam_enabled = true
	light.bounce_energy = 1.0
	# The engine fits a sun's shadows to each camera, and can refuse one there too.
	var sun = add(DirectionalLight3D.new(), {shadow_enabled = true}, screen)
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	for backend in back_ends():
		light.backend = backend
		for shape in LIGHTS:
			_set_all(light, shape)
			for view in VIEWS:
				screen.size = view[0]
				_set_all(camera, PLAIN_CAMERA.merged(view[1], true))
				await frames(2)
				check_equal(excuse_logged(""), [], "the log with back end %d, %s and %s" % [backend, shape, view])


func _set_all(node, properties):
	for property in properties:
		node.set(property, properties[property])
