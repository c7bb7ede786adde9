extends "res://bench/benchmark.gd"
## A normal-mapped wall at 1280x720, under a 2D light whose 512x512 source changes on every frame.

const SIDE: int = 512
const OTHERS: int = 12
const STILL: String = "Still"
const STILL_AND_SOURCE: String = "Still, and the source drawn"

var _screen: SubViewport
var _still_picture: ImageTexture


## A card with a square that moves.
class Source:
	extends SubViewport

	var _square := ColorRect.new()

	func _init() -> void:
		size = Vector2i(SIDE, SIDE)
		disable_3d = true
		transparent_bg = true
		render_target_update_mode = UPDATE_ALWAYS
		_square.size = Vector2(200, 200)
		add_child(_square)

	func _process(_delta: float) -> void:
		_square.position = Vector2(Engine.get_process_frames() % 60 * 5, 150)


func run() -> void:
	_screen = add_screen(Vector2i(1280, 720))
	_still_picture = _filled(SIDE, Color.GRAY)
	var bricks := CanvasTexture.new()
	bricks.diffuse_texture = _filled(64, Color.GRAY)
	bricks.normal_texture = _filled(64, Color(0.6, 0.5, 1.0))
	var wall := TextureRect.new()
	wall.texture = bricks
	wall.size = _screen.size
	_screen.add_child(wall)

	await _compare("alone")
	var lamps := Node.new()
	for index: int in OTHERS:
		var lamp := PointLight2D.new()
		lamp.texture = _filled(256, Color.from_hsv(index / 7.0, 0.5, 0.2))
		lamp.position = Vector2(100 + index * 98, 150 + index % 2 * 420)
		lamps.add_child(lamp)
	_screen.add_child(lamps)
	await _compare("with %d other lights, each with a 256x256 texture" % OTHERS)
	lamps.free()
	if RenderingServer.get_current_rendering_method() != "gl_compatibility":
		for index: int in OTHERS:
			var decal := Decal.new()
			decal.texture_albedo = _filled(1024, Color.from_hsv(index / 7.0, 0.5, 0.9))
			add_child(decal)
		await _compare("with %d decals of 1024x1024" % OTHERS)


func _compare(title: String) -> void:
	var cases: Dictionary[String, Callable] = {
		STILL: _still.bind(false), STILL_AND_SOURCE: _still.bind(true), "ProjectorLight2D": _projector
	}
	print_table("A 2D light " + title, await measure(_screen, cases, 4.0), [STILL, STILL_AND_SOURCE])


func _still(with_source: bool) -> Node:
	var light := PointLight2D.new()
	light.texture = _still_picture
	light.position = _screen.size / 2.0
	if with_source:
		light.add_child(Source.new())
	return light


func _projector() -> Node:
	var light := ProjectorLight2D.new()
	light.position = _screen.size / 2.0
	light.add_child(Source.new())
	return light


func _filled(side: int, color: Color) -> ImageTexture:
	var image := Image.create(side, side, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return ImageTexture.create_from_image(image)
