extends RefCounted
## Does random things to the addon's nodes, their sources and their targets, under one parent.
## Apart from freeing a node in its own signal, it does nothing that the engine objects to by itself.

const Dice = preload("res://tests/robustness/dice.gd")
const ProjectorCalls = preload("res://tests/robustness/calls/projector_calls.gd")
const OURS = {
	ProjectorSpotLight = ProjectorCalls,
	ProjectorDirectionalLight = preload("res://tests/robustness/calls/sun_calls.gd"),
	ProjectorLight2D = ProjectorCalls,
	FilmGrainRect = preload("res://tests/robustness/calls/film_calls.gd"),
	ScreenFocusController = preload("res://tests/robustness/calls/focus_calls.gd"),
	ScreenFocusTransition = preload("res://tests/robustness/calls/transition_calls.gd"),
	ScreenFocusTour = preload("res://tests/robustness/calls/tour_calls.gd"),
	ScreenFocusStep = preload("res://tests/robustness/calls/calls.gd"),
	ScreenFocusMarker = preload("res://tests/robustness/calls/marker_calls.gd"),
}
const OTHERS = ["SubViewport", "Camera3D", "Camera2D", "Node2D", "ColorRect", "Node3D", "CanvasLayer"]
const LIGHT_PROPERTIES = ["light_energy", "light_specular", "spot_range", "spot_angle", "spot_attenuation"]
const SUN_PROPERTIES = ["light_energy", "sky_mode", "shadow_enabled", "shadow_blur", "directional_shadow_mode"]
const SIDES = [2, 3, 40, 41, 64, 200, 4097, 8192]
const POPULATION = 18
const DEEPEST_NESTING = 4
const WEIGHTS = {
	_add = 4.0,
	_free = 1.0,
	_remove = 1.0,
	_reparent = 3.0,
	_duplicate = 1.0,
	_set_property = 16.0,
	_set_stock_property = 3.0,
	_set_inherited = 3.0,
	_call_method = 6.0,
	_move = 3.0,
	_resize = 1.5,
	_change_time = 0.5,
	_point = 0.5,
}

var dice = Dice.new()
## The most pixels that a viewport is given.
var largest_area = 8192 * 8192
## How often each operation had something to work on.
var done = {}
var calls_back = true
var _stage
var _nodes = []
var _calls = {}
## For each handler that is running, whether it is on one of the addon's own signals.
var _handlers = []


func _init(stage, seed_value):
	_stage = stage
	dice.seed = seed_value
	dice.nodes_of = nodes_of
	for type in OURS:
		_calls[type] = OURS[type].new()
		_calls[type].dice = dice
		_calls[type].call_back = _call_back.bind(false)


func operate():
	var operation = WEIGHTS.keys()[dice.rand_weighted(PackedFloat32Array(WEIGHTS.values()))]
	var node = dice.pick(nodes_of("Node") if operation != "_set_property" and dice.one_in(2) else _ours())
	if node == null:
		_add(null)
	elif call(operation, node) != false:
		_count(operation)


func nodes_of(type):
	_nodes = _nodes.filter(func(node): return is_instance_valid(node))
	return _nodes.filter(func(node): return node.is_class(type))


func free_all():
	calls_back = false
	while not nodes_of("Node").is_empty():
		_nodes[0].free()
	# These took the place of a node that a transition replaced.
	for scene in _stage.get_children().filter(func(child): return child.scene_file_path):
		scene.free()
	_stage.get_tree().unload_current_scene()
	_stage.get_tree().physics_interpolation = false
	FilmGrainRect.set_reduced_motion(false)


func _count(operation):
	done[operation] = done.get(operation, 0) + 1


func _ours():
	return nodes_of("Node").filter(func(node): return node.get_class() in OURS)


func _add(parent, type = ""):
	if nodes_of("Node").size() >= POPULATION:
		return _free(dice.pick(_nodes))
	var node = ClassDB.instantiate(type if type else dice.pick(OURS.keys() if dice.one_in(2) else OTHERS))
	if node is SubViewport:
		node.size = Vector2i(64, 48)
		node.positional_shadow_atlas_size = 256
	elif node is Camera2D:
		node.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	elif node.get_class() in OURS:
		_calls[node.get_class()].prepare(node)
	_adopt(node)
	(parent if parent and dice.one_in(2) else _stage).add_child(node)
	return true


func _adopt(node):
	_nodes.append(node)
	node.get_children().map(_adopt)
	if not node.get_class() in OURS:
		return
	var inherited = ["tree_entered", "tree_exiting", "child_order_changed", "visibility_changed", "resized"]
	var own = ClassDB.class_get_signal_list(node.get_class(), true).map(func(entry): return entry.name)
	for title in own + inherited:
		if node.has_signal(title):
			var id = node.get_instance_id()
			node.connect(title, func(_first = null, _second = null): _call_back(instance_from_id(id), title in own))


func _call_back(node, is_own_signal):
	if _handlers.size() >= DEEPEST_NESTING or not calls_back or not is_instance_valid(node):
		return
	_count("_call_back" if _handlers.is_empty() else "_nested_call_back")
	_handlers.append(is_own_signal)
	# While the engine is adding or removing a node, it can't be freed or given children.
	var is_settled = not false in _handlers
	if dice.one_in(20):
		node.queue_free()
	elif is_settled and dice.one_in(6):
		_free_at_once(node)
	elif dice.one_in(2) and (is_settled or node is ScreenFocusController):
		_call_method(node)
	else:
		node.get_setup_warnings()
		_set_property(node)
	_handlers.pop_back()


## The engine refuses `free()` on an object that is in a call, and not on its parent.
func _free_at_once(node):
	var parent = node.get_parent()
	if parent in nodes_of("Node") and not parent.get_class() in OURS:
		_count("_free_at_once")
		parent.free()
	else:
		_remove(node)


func _free(node):
	if dice.one_in(2):
		node.free()
	else:
		node.queue_free()


func _remove(node):
	if node.get_parent() == null:
		return false
	node.get_parent().remove_child(node)
	return true


func _reparent(node):
	var parent = _stage if dice.one_in(2) else dice.pick(nodes_of("Node"))
	if parent == node or node.is_ancestor_of(parent):
		return false
	_remove(node)
	parent.add_child(node)
	return true


func _duplicate(node):
	if nodes_of("Node").size() >= POPULATION:
		return false
	var copy = node.duplicate(Node.DUPLICATE_SCRIPTS)
	_adopt(copy)
	_stage.add_child(copy)
	return true


func _set_property(object):
	var settable = func(entry): return not entry.type in [TYPE_NIL, TYPE_CALLABLE]
	var property = dice.pick(ClassDB.class_get_property_list(object.get_class(), true).filter(settable))
	object.set(property.name, dice.value(property))


func _set_stock_property(_node):
	var film = dice.pick(nodes_of("FilmGrainRect"))
	if film == null:
		_add(null, "FilmGrainRect")
		return false
	return _set_property(film.stock)


func _set_inherited(node):
	node.process_mode = dice.pick([0, 0, 0, 1, 2, 3, 4])
	if "visible" in node:
		node.visible = not dice.one_in(4)
	if not is_instance_valid(node):
		return
	if node is ProjectorSpotLight:
		node.set(dice.pick(LIGHT_PROPERTIES), dice.pick([0.0, 1e-9, 1.0, 8.0, 89.0, 180.0, 1e9]))
	elif node is ProjectorDirectionalLight:
		node.set(dice.pick(SUN_PROPERTIES), dice.pick([0, 1, 2]))
	elif node is CanvasItem:
		node.modulate.a = dice.number()
	elif node is SubViewport:
		node.set(dice.pick(["transparent_bg", "disable_3d", "use_hdr_2d"]), dice.one_in(2))
		node.render_target_update_mode = dice.randi_range(0, 4)
	elif node is Camera3D:
		node.projection = dice.randi_range(0, 1)
		node.current = dice.one_in(2)


func _call_method(node):
	if not node.get_class() in OURS:
		return false
	dice.pick(_calls[node.get_class()].of(node) + [node.get_setup_warnings]).call()
	return true


func _move(node):
	var reach = dice.pick([0.0, 3.0, 3.0, 100.0, 1e6])
	var place = Vector3(dice.randfn(), dice.randfn(), dice.randfn()) * reach
	var size = dice.pick([1.0, 1.0, -1.0, 0.001, 1000.0])
	if node is Node3D:
		node.transform = Transform3D(Basis.from_euler(place), place)
	elif node is Node2D or node is Control or node is CanvasLayer:
		node.set("offset" if node is CanvasLayer else "position", Vector2(place.x, place.y))
		node.rotation = place.z
		node.scale = Vector2(size, size)
	else:
		return false
	return true


func _resize(_node):
	var viewport = dice.pick(nodes_of("SubViewport") + [_stage])
	var size = Vector2i(dice.pick(SIDES), dice.pick(SIDES))
	# On Mobile, the engine complains of any material that reads the screen or its depth in a view this small.
	var least = 4 if RenderingServer.get_current_rendering_method() == "mobile" else 0
	while size.x * size.y > largest_area or maxi(size.x, size.y) < least:
		size[dice.randi_range(0, 1)] = dice.pick(SIDES)
	viewport.size = size


func _change_time(_node):
	_stage.get_tree().paused = dice.one_in(3)
	_stage.get_tree().physics_interpolation = dice.one_in(2)
	Engine.time_scale = dice.pick([1.0, 1.0, 0.0, 1000.0])


func _point(_node):
	var event = InputEventMouseMotion.new()
	event.position = Vector2(dice.randfn(), dice.randfn()) * dice.pick([0.0, 50.0, 1e6])
	_stage.push_input(event, true)
