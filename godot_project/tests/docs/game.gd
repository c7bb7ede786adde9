extends RefCounted
## The small game in which the manual's scripts run: the nodes and files that they name, and their functions' arguments.

const LEVEL = "res://tests/docs/level.tscn"
const FILES = {tscn = LEVEL, cube = "res://tests/shipping/swap.cube"}
const VIDEO = "res://tests/projector/red_then_blue.ogv"
const CHILDREN = {Transition = "ScreenFocusTransition", Tour = "ScreenFocusTour", Player = "Node2D", World = "Node"}
## They shorten the waits.
const SETTINGS = {duration = 0.02, burn_duration = 0.5, frame_resolution = 64}


static func with_our_files(code):
	var parts = Array(code.split('"'))
	return '"'.join(parts.map(func(part): return FILES[part.get_extension()] if part.begins_with("res://") else part))


static func set_up(node, code):
	for title in CHILDREN.keys().filter(func(child): return "$" + child in code):
		var child = ClassDB.instantiate(CHILDREN[title])
		child.name = title
		node.add_child(child)
		if title == "World":
			child.add_child(load(LEVEL).instantiate())
	for each in node.get_children() + [node]:
		for setting in SETTINGS:
			each.set(setting, SETTINGS[setting])


static func argument(parameter, node, is_first_call):
	var makers = {
		bool = func(): return is_first_call,
		int = func(): return 2,
		String = func(): return LEVEL,
		Vector2 = func(): return Vector2(20, 30),
		Vector3 = func(): return Vector3(0, 0, -2),
		Node3D = func(): return _added(Node3D.new(), node),
		Texture2D = GradientTexture2D.new,
		VideoStream = load.bind(VIDEO),
		Node = func(): return _added(Node2D.new(), node),
	}
	return makers[String(parameter["class_name"]) if parameter["class_name"] else type_string(parameter.type)].call()


## What a player does while a script waits.
static func play(node):
	if node.has_node("Tour"):
		node.get_node("Tour").next()


static func _added(child, parent):
	parent.add_child(child)
	return child
