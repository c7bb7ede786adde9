extends "res://bench/benchmark.gd"
## Each effect on a moving target at 1920x1080, and the processor time of many controllers.

const Video = preload("focus_video.gd")
const VIDEO_CROSSHAIR: Shader = preload("focus_video_crosshair.gdshader")
const VIDEO_BLUR: Shader = preload("focus_video_blur.gdshader")
const VIDEO_WIPE: Shader = preload("focus_video_wipe.gdshader")
const SIZE := Vector2i(1920, 1080)
const NONE: String = "No controller"
const CROWD_FRAMES: int = 60

var _target := Node2D.new()
var _moving: bool = true


func _process(_delta: float) -> void:
	if _moving:
		_target.position = Vector2(SIZE) / 2.0 + Vector2.from_angle(Engine.get_process_frames()) * 100.0


func run() -> void:
	var screen: SubViewport = add_screen(SIZE)
	screen.disable_3d = true
	var picture := TextureRect.new()
	picture.texture = GradientTexture2D.new()
	picture.size = SIZE
	screen.add_child(picture)
	screen.add_child(_target)

	var idle: Dictionary[String, Callable] = {
		NONE: func() -> Node: return Node.new(),
		"Idle controller": _controller.bind(ScreenFocusController.EFFECT_BLUR, 0.0),
	}
	print_table("Focus, idle", await measure(screen, idle, 8.0), [NONE])
	await _compare(screen, "Crosshair", ScreenFocusController.EFFECT_CROSSHAIR, 1.0, _video.bind(VIDEO_CROSSHAIR, 1.0))
	# Both holes have a radius of about 550 px.
	await _compare(screen, "Wipe", ScreenFocusController.EFFECT_WIPE, 0.55, _video.bind(VIDEO_WIPE, 0.25))
	await _compare(screen, "Blur", ScreenFocusController.EFFECT_BLUR, 1.0, _video.bind(VIDEO_BLUR, 1.0))
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await _time_crowds(screen)


func _compare(screen: SubViewport, title: String, effect: int, intensity: float, video: Callable) -> void:
	var cases: Dictionary[String, Callable] = {"The video's way": video, title: _controller.bind(effect, intensity)}
	print_table("Focus, " + title.to_lower(), await measure(screen, cases, 8.0), ["The video's way"])


## The viewport is not drawn meanwhile, so this is the processor's work alone.
func _time_crowds(screen: SubViewport) -> void:
	var wipe: Callable = _controller.bind(ScreenFocusController.EFFECT_WIPE, 0.5)
	var rows: Array[Array] = []
	for count: int in [10]:
		var row: Array = [count]
		for case: Array in [[wipe, true], [wipe, false], [_video.bind(VIDEO_WIPE, 0.25), true]]:
			_moving = case[1]
			var none: float = await _microseconds(screen, Node.new())
			row.append((await _microseconds(screen, _crowd(count, case[0])) - none) / count)
		rows.append(row)
	print_rows("Focus, µs a frame for each wipe", ["Wipes", "Moving", "Still", "The video's way"], rows)


func _microseconds(screen: SubViewport, crowd: Node) -> float:
	screen.add_child(crowd)
	var time: float = await microseconds_before_drawing(CROWD_FRAMES)
	crowd.free()
	return time


func _crowd(count: int, make: Callable) -> Node:
	var crowd := Node.new()
	for _index: int in count:
		crowd.add_child(make.call())
	return crowd


func _controller(effect: int, intensity: float) -> Node:
	var focus := ScreenFocusController.new()
	focus.effect = effect
	focus.intensity = intensity
	focus.target = _target
	return focus


func _video(shader: Shader, intensity: float) -> Node:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter(&"intensity", intensity)
	var overlay := Video.new()
	overlay.material = material
	overlay.target = _target
	overlay.size = SIZE
	return overlay
