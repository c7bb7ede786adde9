extends RefCounted
## On a phone the sample is laid out in the phone's own points, and not shrunk from 1280x720.

const USUAL_SIZE := Vector2i(1280, 720)
## In points. A smaller window counts as a phone's.
const LEAST_USUAL_SIZE := Vector2(900, 500)
## What a finger can hit.
const TOUCH_SIZE: float = 44.0
## The tree's metadata by which a test stands in for a denser screen.
const DENSITY: StringName = &"limelight_pixel_density"
## The group of the bar of keys, which covers much of a low screen.
const KEY_BARS: StringName = &"key_bars"


static func fit_window(window: Window) -> void:
	var density: float = window.get_tree().get_meta(DENSITY, DisplayServer.screen_get_scale())
	var points: Vector2 = Vector2(window.size) / density
	var is_phone: bool = points.x < LEAST_USUAL_SIZE.x or points.y < LEAST_USUAL_SIZE.y
	# A headless game's window has no real size.
	window.content_scale_size = Vector2i(points) if is_phone and minf(points.x, points.y) > 200.0 else USUAL_SIZE


static func is_small(node: Node) -> bool:
	var size: Vector2 = node.get_viewport().get_visible_rect().size
	return size.x < USUAL_SIZE.x or size.y < USUAL_SIZE.y


static func is_portrait(node: Node) -> bool:
	return node.get_viewport().get_visible_rect().size.aspect() < 1.0


## The part of the node's viewport that is above the bar of keys.
static func free_size(node: Node) -> Vector2:
	var size: Vector2 = node.get_viewport().get_visible_rect().size
	for bar: Control in node.get_tree().get_nodes_in_group(KEY_BARS):
		if bar.get_viewport() == node.get_viewport():
			size.y = minf(size.y, bar.position.y)
	return size


## Calls `lay_out` now, and whenever the node's viewport changes size.
static func follow(node: Node, lay_out: Callable) -> void:
	var id: int = node.get_instance_id()
	var later: Callable = func() -> void:
		# A scene that is being changed has left the tree by the end of the frame.
		if is_instance_id_valid(id) and (instance_from_id(id) as Node).is_inside_tree():
			lay_out.call()
	var viewport: Viewport = node.get_viewport()
	viewport.size_changed.connect(later, CONNECT_DEFERRED)
	node.tree_exiting.connect(viewport.size_changed.disconnect.bind(later), CONNECT_ONE_SHOT)
	lay_out.call()


## Makes every button and slider under `node` large enough for a finger on a small screen.
static func size_for_touch(node: Node) -> void:
	var least: float = TOUCH_SIZE if is_small(node) else 0.0
	var controls: Array[Node] = node.find_children("*", "BaseButton", true, false)
	for control: Control in controls + node.find_children("*", "Slider", true, false):
		if not control.has_meta(&"own_minimum"):
			control.set_meta(&"own_minimum", control.custom_minimum_size)
		control.custom_minimum_size = (control.get_meta(&"own_minimum") as Vector2).maxf(least)
