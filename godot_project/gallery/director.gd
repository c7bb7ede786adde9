extends RefCounted
## Opens a demo, presses its keys and photographs it.

const FRAME_RATE: float = 30.0
const SIZE: Vector2i = Vector2i(960, 540)
const SMALL: Vector2i = Vector2i(480, 270)

var _tree: SceneTree


func _init(tree: SceneTree) -> void:
	_tree = tree
	_tree.root.scaling_3d_scale = 2.0
	_tree.node_added.connect(_hide_key_hints)
	# Frames are drawn only for a photograph.
	RenderingServer.render_loop_enabled = false


func open(demo: String, size: Vector2i = SIZE) -> Node:
	await _tree.process_frame
	_tree.root.size = size
	seed(1)
	_tree.change_scene_to_file("res://demos/%s/%s.tscn" % [demo, demo])
	await _tree.process_frame
	await _tree.process_frame
	return _tree.current_scene


func press(key: Key) -> void:
	for pressed: bool in [true, false]:
		var event: InputEventKey = InputEventKey.new()
		event.keycode = key
		event.pressed = pressed
		_tree.root.push_input(event)


func wait(seconds: float) -> void:
	for frame: int in roundi(seconds * FRAME_RATE):
		await _tree.process_frame


## The last of `frames` frames. A projector's picture takes a few to reach the wall.
func photograph(frames: int = 2) -> Image:
	RenderingServer.render_loop_enabled = true
	for frame: int in frames:
		await RenderingServer.frame_post_draw
	RenderingServer.render_loop_enabled = false
	var picture: Image = _tree.root.get_texture().get_image()
	picture.convert(Image.FORMAT_RGB8)
	return picture


## The 2D art has no mipmaps, so it is drawn at full size and then shrunk.
func small_photograph() -> Image:
	var picture: Image = await photograph(1)
	picture.resize(SMALL.x, SMALL.y, Image.INTERPOLATE_LANCZOS)
	return picture


func messages_of(stone_room: Node) -> AnimationPlayer:
	return (stone_room.get_node("%Projector") as ProjectorSpotLight).get_content().get_node("AnimationPlayer")


## Leaves the film demo's picture alone on the screen.
func hide_film_controls(demo: Node) -> void:
	(demo.get_node("Screen/Panel") as Control).hide()
	(demo.get_node("%Divider") as Control).hide()
	(demo.get_node("%Picture") as Control).offset_right = 0.0
	demo.set("split", 1.0)


func _hide_key_hints(node: Node) -> void:
	if node.name == &"Overlay" and node.get("leads_to_menu"):
		(node as CanvasLayer).hide()
