extends "res://bench/benchmark.gd"
## A room at 1280x720, lit by projectors whose 1024x1024 source changes on every frame.
## Arguments after the filter choose parts: those in USUAL_PARTS, and rest, cones, direct10 and rebuild.

const USUAL_PARTS: PackedStringArray = ["direct", "beam", "spill", "cinema", "ask", "decals0", "decals12", "decals48"]
const SOURCE_SIZE := Vector2i(1024, 1024)
const DECAL_SIDE: int = 1024
const STILL: String = "Still"
## What the editor's Cinema preset sets, but for its film.
const CINEMA: Dictionary = {
	spot_attenuation = 0.5,
	beam_enabled = true,
	beam_density = 0.5,
	beam_dust = 0.6,
	beam_near_fade = 2.0,
	beam_lens_radius = 0.04,
	bounce_energy = 3.0,
	lens_glare = 1.0,
}
const ATLAS_UPDATES: String = "limelight/projector/atlas_updates"

## Compatibility draws neither decals nor a light's texture, so its only baseline is a plain spot light.
var _has_atlas: bool = RenderingServer.get_current_rendering_method() != "gl_compatibility"
var _screen: SubViewport
var _still_picture: ImageTexture
var _decals: int = 0


## A card with a square that moves.
class Source:
	extends SubViewport

	var _square := ColorRect.new()

	func _init() -> void:
		size = SOURCE_SIZE
		disable_3d = true
		render_target_update_mode = UPDATE_ALWAYS
		_square.size = Vector2(400, 400)
		add_child(_square)

	func _process(_delta: float) -> void:
		_square.position = Vector2(Engine.get_process_frames() % 60 * 10, 300)


## The engine's advice for a live picture.
class ReadBack:
	extends SpotLight3D

	var source: SubViewport
	## A texture has to live until the light has let go of it.
	var _replaced: Texture2D

	func _process(_delta: float) -> void:
		_replaced = light_projector
		light_projector = ImageTexture.create_from_image(source.get_texture().get_image())


func run() -> void:
	await _build_room()
	if _is_wanted("rest"):
		await _compare_refreshes()
	if _is_wanted("cones"):
		await _compare_cones()
	if _is_wanted("direct"):
		await _compare_direct(1)
	if _is_wanted("beam"):
		await _compare_beam()
	if _is_wanted("spill"):
		await _compare_spill()
	if _is_wanted("ask"):
		await _compare_asking()
	if _is_wanted("cinema"):
		await _compare_cinema()
	if _is_wanted("direct10"):
		await _compare_direct(10)
	for decals: int in [0, 12, 48] if _has_atlas else []:
		if _is_wanted("decals%d" % decals):
			_add_decals(decals)
			await _compare_default(1)
			await _compare_default(10)
		if decals == 12 and _is_wanted("rebuild"):
			_add_decals(decals)
			await _compare_rebuilds()


func _is_wanted(part: String) -> bool:
	var parts: PackedStringArray = OS.get_cmdline_user_args().slice(1)
	return part in (USUAL_PARTS if parts.is_empty() else parts)


## The lights are made once and shown in turn, since new ones would have the atlas rebuilt in every round.
func _compare_default(count: int) -> void:
	var groups: Array[Node] = [_stills(count, {}), _projectors(count, {})]
	for group: Node in groups:
		group.propagate_call(&"hide")
		_screen.add_child(group)
	var cases: Dictionary[String, Callable] = {STILL: _showing.bind(groups[0]), "Default": _showing.bind(groups[1])}
	print_table("Projectors: %d, decals: %d" % [count, _decals], await measure(_screen, cases, 5.0), [STILL])
	for group: Node in groups:
		group.free()


func _showing(group: Node) -> Node:
	var switch := Node.new()
	group.propagate_call(&"show")
	switch.tree_exited.connect(group.propagate_call.bind(&"hide"))
	return switch


func _compare_rebuilds() -> void:
	var cases: Dictionary[String, Callable] = {
		STILL: _stills.bind(1, {}), "Atlas rebuilt": _rebuilding.bind(1), "Read-back": _read_backs.bind(1)
	}
	print_table("Without writing in place, decals: %d" % _decals, await measure(_screen, cases, 0.0), [STILL])


func _compare_direct(count: int) -> void:
	var live: Dictionary = _direct(ProjectorSpotLight.OCCLUSION_LIVE)
	var cases: Dictionary[String, Callable] = {
		STILL: _stills.bind(count, {}),
		"Direct, live occlusion": _projectors.bind(count, live),
		"Direct, static occlusion": _projectors.bind(count, _direct(ProjectorSpotLight.OCCLUSION_STATIC)),
		"Matte, live occlusion": _projectors.bind(count, live.merged({direct_shading = ProjectorSpotLight.SHADING_MATTE})),
	}
	print_table("Direct projectors: %d" % count, await measure(_screen, cases, 10.0), [STILL])


func _compare_beam() -> void:
	var cases: Dictionary[String, Callable] = {
		"Default": _projectors.bind(1, {}), "Beam": _projectors.bind(1, {beam_enabled = true})
	}
	print_table("The beam", await measure(_screen, cases, 6.0), ["Default"])


## The preset's 16:9 frame at 20°, and the same in the other cases' square frame at 30°.
func _compare_cinema() -> void:
	var cinema: Dictionary = CINEMA.merged({film_stock = FilmStock.built_in("35mm")})
	var cases: Dictionary[String, Callable] = {
		STILL: _stills.bind(1, {}),
		"Cinema, 16:9 at 20°": _projectors.bind(1, cinema.merged({frame_aspect = 1.778, spot_angle = 20, spot_range = 24})),
		"Cinema, square at 30°": _projectors.bind(1, cinema),
	}
	print_table("The Cinema preset", await measure(_screen, cases, 8.0), [STILL])


## From the seats, and from beside the screen, where the lens is in view.
func _compare_spill() -> void:
	var camera: Camera3D = _screen.get_camera_3d()
	var seat: Transform3D = camera.transform
	var cases: Dictionary[String, Callable] = {
		"Default": _projectors.bind(1, {}),
		"Plain lights": _with_plain_lights.bind(false),
		"Shadowed lights": _with_plain_lights.bind(true),
		"Bounce and glare": _projectors.bind(1, {bounce_energy = 1.0, lens_glare = 1.0}),
	}
	var baselines: Array[String] = ["Default", "Plain lights", "Shadowed lights"]
	print_table("Bounce and glare, facing the picture", await measure(_screen, cases, 6.0), baselines)
	camera.look_at_from_position(Vector3(2, 0.5, -1.5), Vector3(0, -1, 4))
	print_table("Bounce and glare, facing the lens", await measure(_screen, cases, 6.0), baselines)
	camera.transform = seat


func _compare_asking() -> void:
	var cases: Dictionary[String, Callable] = {
		"Default": _projectors.bind(1, {}), "Asked": _asked, "Interactive": _projectors.bind(1, {interactive = true})
	}
	print_table("Asking and clicking", await measure(_screen, cases, 6.0), ["Default"])
	var group: Node = _asked()
	_screen.add_child(group)
	await draw_frames(5)
	var light: ProjectorSpotLight = group.get_child(-1)
	var times: Array[int] = []
	for frame: int in 20:
		await draw_frames(1)
		var start: int = Time.get_ticks_usec()
		for index: int in 100:
			light.get_light_at(Vector3(index * 0.03 - 1.5, 0.0, -2.0))
		times.append(Time.get_ticks_usec() - start)
	print_rows("get_light_at(), from GDScript", ["", "ms"], [["100 calls", _lower_quartile(times) / 1000.0]])
	group.free()


func _asked() -> Node:
	var group: Node = _projectors(1, {})
	(group.get_child(-1) as ProjectorSpotLight).get_light_at(Vector3.ZERO)
	return group


## The floor for a bounce: a projector, and two wide lights where the bounce has its own.
func _with_plain_lights(has_shadows: bool) -> Node:
	var group: Node = _projectors(1, {})
	for z: float in [-1.9, 2.0]:
		var lamp := SpotLight3D.new()
		lamp.spot_angle = 80.0
		lamp.spot_range = 19.0
		lamp.shadow_enabled = has_shadows
		lamp.light_specular = 0.0
		lamp.position.z = z
		lamp.rotation.y = PI if z < 0.0 else 0.0
		group.add_child(lamp)
	return group


func _compare_refreshes() -> void:
	var away: Dictionary = {position = Vector3(0, 0, 30), rotation_degrees = Vector3(0, 180, 0)}
	# The occlusion counts only on Compatibility, where the back end is direct.
	var manual: Dictionary = {
		refresh_mode = ProjectorSpotLight.REFRESH_MANUAL, occlusion_mode = ProjectorSpotLight.OCCLUSION_STATIC
	}
	var cases: Dictionary[String, Callable] = {
		STILL: _stills.bind(1, {}),
		"Manual": _projectors.bind(1, manual),
		"Still, out of view": _stills.bind(1, away),
		"Every frame, out of view": _projectors.bind(1, away),
	}
	print_table("A projector at rest", await measure(_screen, cases), [STILL, "Still, out of view"])


func _compare_cones() -> void:
	var direct: Dictionary = _direct(ProjectorSpotLight.OCCLUSION_STATIC)
	var cases: Dictionary[String, Callable] = {"No light": Node.new}
	for angle: int in [40, 20, 5]:
		cases["Direct, %d°" % angle] = _projectors.bind(1, direct.merged({spot_angle = angle}))
	cases["Direct, 20°, beam"] = _projectors.bind(1, direct.merged({spot_angle = 20, beam_enabled = true}))
	print_table("The cone's size, with static occlusion", await measure(_screen, cases, 10.0), ["No light"])


func _direct(occlusion_mode: int) -> Dictionary:
	return {backend = ProjectorSpotLight.BACKEND_DIRECT, occlusion_mode = occlusion_mode}


func _stills(count: int, properties: Dictionary) -> Node:
	return _lights(Node.new(), count, SpotLight3D.new, properties.merged({light_projector = _still_picture}))


func _rebuilding(count: int) -> Node:
	var group: Node = _projectors(count, {})
	ProjectSettings.set_setting(ATLAS_UPDATES, 1)
	group.tree_exited.connect(ProjectSettings.set_setting.bind(ATLAS_UPDATES, null))
	return group


func _read_backs(count: int) -> Node:
	var source := Source.new()
	return _lights(_holding(source), count, ReadBack.new, {source = source})


func _projectors(count: int, properties: Dictionary) -> Node:
	var source := Source.new()
	source.render_target_update_mode = SubViewport.UPDATE_WHEN_VISIBLE
	return _lights(_holding(source), count, ProjectorSpotLight.new, properties.merged({source_viewport = source}))


func _holding(child: Node) -> Node:
	var group := Node.new()
	group.add_child(child)
	return group


## One light fills the middle of the wall. Ten narrower ones, with one source, cover it in two rows.
func _lights(group: Node, count: int, create: Callable, properties: Dictionary) -> Node:
	for index: int in count:
		var light: SpotLight3D = create.call()
		light.shadow_enabled = true
		light.light_energy = 5.0
		light.spot_range = 12.0
		light.spot_angle = 30.0 if count == 1 else 12.0
		light.position = Vector3(0, 0, 4) if count == 1 else Vector3(index % 5 * 2 - 4, index % 2 * 2 - 1, 4)
		for property: String in properties:
			light.set(property, properties[property])
		group.add_child(light)
	return group


func _build_room() -> void:
	_screen = add_screen(Vector2i(1280, 720))
	var camera := Camera3D.new()
	camera.fov = 60.0
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color(0.2, 0.2, 0.25)
	_screen.add_child(camera)
	camera.look_at_from_position(Vector3(1.5, 0.5, 5), Vector3(0, 0, -2))
	_add_box(Vector3(24, 12, 0.2), Vector3(0, 0, -2.1))
	_add_box(Vector3(24, 0.2, 12), Vector3(0, -2.6, 3))
	for x: float in [-3.0, -1.0, 1.2, 3.0]:
		_add_box(Vector3(0.3, 8, 0.3), Vector3(x, 0, -0.5))

	var source := Source.new()
	add_child(source)
	await draw_frames(2)
	_still_picture = ImageTexture.create_from_image(source.get_texture().get_image())
	source.free()


func _add_box(size: Vector3, at: Vector3) -> void:
	var box := MeshInstance3D.new()
	var mesh := BoxMesh.new()
	mesh.size = size
	mesh.material = StandardMaterial3D.new()
	box.mesh = mesh
	box.position = at
	_screen.add_child(box)


## Posters on the wall, each with a texture of its own.
func _add_decals(total: int) -> void:
	var image := Image.create(DECAL_SIDE, DECAL_SIDE, false, Image.FORMAT_RGBA8)
	for index: int in range(_decals, total):
		image.fill(Color.from_hsv(index / 7.0, 0.5, 0.9))
		var decal := Decal.new()
		decal.texture_albedo = ImageTexture.create_from_image(image)
		decal.size = Vector3(0.8, 0.4, 0.8)
		decal.rotation_degrees.x = 90.0
		decal.position = Vector3(index % 12 - 5.5, 1.5 - floorf(index / 12.0), -2.0)
		_screen.add_child(decal)
	_decals = total
