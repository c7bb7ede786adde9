extends "res://bench/benchmark.gd"
## The longest frame as each node is first shown, after 60 frames hidden. It has to run before any other benchmark.

const SIZE := Vector2i(320, 180)
const SHOWN_FRAMES: int = 12
const LARGE_LEVEL: int = 100_000


func run() -> void:
	var screen: SubViewport = add_screen(SIZE)
	var wall := MeshInstance3D.new()
	wall.mesh = BoxMesh.new()
	wall.position.z = -3.0
	screen.add_child(wall)
	screen.add_child(Camera3D.new())
	await draw_frames(4)

	var film := FilmGrainRect.new()
	film.stock = FilmStock.built_in("home_movie")
	var blur := ScreenFocusController.new()
	blur.effect = ScreenFocusController.EFFECT_BLUR
	var wipe := ScreenFocusController.new()
	wipe.effect = ScreenFocusController.EFFECT_WIPE
	wipe.intensity = 0.5
	var projector := ProjectorSpotLight.new()
	projector.beam_enabled = true
	projector.frame_resolution = 256
	var nodes: Dictionary[String, Node] = {
		"Film, and a burn": film, "Blur": blur, "Wipe": wipe, "Projector, with its beam": projector
	}
	var rows: Array[Array] = []
	for title: String in nodes:
		nodes[title].set(&"visible", false)
		screen.add_child(nodes[title])
		var hidden: Array[float] = await _frame_times(60)
		nodes[title].set(&"visible", true)
		if nodes[title] == film:
			film.cue(FilmGrainRect.EVENT_BURN)
		var shown: Array[float] = await _frame_times(SHOWN_FRAMES)
		rows.append([title, hidden[-1], shown[-1], shown[SHOWN_FRAMES >> 1]])
		nodes[title].free()
	print_rows("The longest frame, in ms", ["", "While it warms up", "As it shows", "A usual frame then"], rows)
	await _time_search(screen)


## Direct looks through the tree for meshes that need care.
func _time_search(screen: SubViewport) -> void:
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	var level := Node3D.new()
	var mesh := BoxMesh.new()
	for _index: int in LARGE_LEVEL:
		var instance := MeshInstance3D.new()
		instance.mesh = mesh
		instance.visible = false
		level.add_child(instance)
	var light := ProjectorSpotLight.new()
	light.backend = ProjectorSpotLight.BACKEND_DIRECT
	light.occlusion_mode = ProjectorSpotLight.OCCLUSION_OFF
	screen.add_child(light)
	var usual: float = await microseconds_before_drawing(20)
	screen.add_child(level)
	var rows: Array[Array] = [[LARGE_LEVEL, (await microseconds_before_drawing(20) - usual) / 1000.0]]
	print_rows("Direct's search of a new level", ["Meshes", "ms a frame"], rows)
	light.free()
	level.free()


## From the shortest to the longest.
func _frame_times(count: int) -> Array[float]:
	var times: Array[float] = []
	for _frame: int in count:
		var start: float = now()
		await draw_frames(1)
		times.append((now() - start) * 1000.0)
	times.sort()
	return times
