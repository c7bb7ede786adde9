extends RefCounted
## Does random things to the three nodes, their sources and their targets, under one parent.
## It does nothing that the engine objects to by itself, so every engine error is the addon's.

const Dice = preload("res://tests/robustness/dice.gd")
const OURS = ["ProjectorSpotLight", "FilmGrainRect", "ScreenFocusController"]
const OTHERS = ["SubViewport", "Camera3D", "Camera2D", "Node2D", "ColorRect", "Node3D", "CanvasLayer"]
const LIGHT_PROPERTIES = ["light_energy", "light_specular", "spot_range", "spot_angle", "spot_attenuation"]
const SIDES = [2, 3, 40, 41, 64, 200, 4097, 8192]
const POPULATION = 18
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
var _in_handler = false


func _init(stage, seed_value):
	_stage = stage
	dice.seed = seed_value
	dice.nodes_of = nodes_of


func operate():
	var operation = WEIGHTS.keys()[dice.rand_weighted(PackedFloat32Array(WEIGHTS.values()))]
	var node = dice.pick(nodes_of("Node") if operation != "_set_property" and dice.one_in(2) else _ours())
	if node == null:
		_add(null)
	elif call(operation, node) != false:
		done[operation] = done.get(operation, 0) + 1


func nodes_of(type):
	_nodes = _nodes.filter(func(node): return is_instance_valid(node))
	return _nodes.filter(func(node): return node.is_class(type))


func free_all():
	calls_back = false
	while not nodes_of("Node").is_empty():
		_nodes[0].free()
	_stage.get_tree().unload_current_scene()
	_stage.get_tree().physics_interpolation = false
	FilmGrainRect.set_reduced_motion(false)


func _ours():
	return nodes_of("Node").filter(func(node): return node.get_class() in OURS)


func _add(parent):
	if nodes_of("Node").size() >= POPULATION:
		return _free(dice.pick(_nodes))
	var node = ClassDB.instantiate(dice.pick(OURS if dice.one_in(2) else OTHERS))
	if node is SubViewport:
		node.size = Vector2i(64, 48)
		node.positional_shadow_atlas_size = 256
	elif node is Camera2D:
		node.process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	elif node is ProjectorSpotLight:
		node.content_size = Vector2i(32, 16)
		node.occlusion_resolution = 64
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
			node.connect(title, func(_argument = null): _call_back(instance_from_id(id), title in own))


func _call_back(node, is_own_signal):
	if _in_handler or not calls_back or node == null:
		return
	_in_handler = true
	done._call_back = done.get("_call_back", 0) + 1
	if dice.one_in(20):
		node.queue_free()
	elif is_own_signal and dice.one_in(2):
		_call_method(node)
	else:
		node.get_setup_warnings()
		# A node that is entering or leaving the tree can't be given children.
		_set_property(node, [] if is_own_signal else ["content_scene"])
	_in_handler = false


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


func _set_property(object, except = []):
	var settable = func(entry): return not (entry.type in [TYPE_NIL, TYPE_CALLABLE] or entry.name in except)
	var property = dice.pick(ClassDB.class_get_property_list(object.get_class(), true).filter(settable))
	object.set(property.name, dice.value(property))


func _set_stock_property(_node):
	var film = dice.pick(nodes_of("FilmGrainRect"))
	return _set_property(film.stock) if film else false


func _set_inherited(node):
	node.process_mode = dice.pick([0, 0, 0, 1, 2, 3, 4])
	if "visible" in node:
		node.visible = not dice.one_in(4)
	if node is ProjectorSpotLight:
		node.set(dice.pick(LIGHT_PROPERTIES), dice.pick([0.0, 1e-9, 1.0, 8.0, 89.0, 180.0, 1e9]))
	elif node is CanvasItem:
		node.modulate.a = dice.number()
	elif node is SubViewport:
		node.set(dice.pick(["transparent_bg", "disable_3d", "use_hdr_2d"]), dice.one_in(2))
		node.render_target_update_mode = dice.randi_range(0, 4)
	elif node is Camera3D:
		node.projection = dice.randi_range(0, 1)
		node.current = dice.one_in(2)


func _call_method(node):
	var calls = []
	if node is ProjectorSpotLight:
		calls = [node.refresh, node.get_content, node.get_active_backend, func(): _free_content(node)]
	elif node is FilmGrainRect:
		var stock = node.stock
		calls = [
			func(): FilmGrainRect.set_reduced_motion(dice.one_in(2)),
			func(): node.stock = stock.blend(dice.object("FilmStock"), dice.number()),
			func(): stock.from_json(stock.to_json()),
			func(): stock.from_json(stock.to_json().erase(dice.randi_range(0, 900), dice.randi_range(1, 9))),
		]
	elif node is ScreenFocusController:
		var path = dice.pick([Dice.CONTENT, "", "res://nowhere.tscn", "res://tests/robustness/dice.gd"])
		calls = [node.toggle, node.get_target_uv, node.is_target_on_screen, node.is_fading]
		calls.append(node.fade_to.bind(dice.number(), dice.number(0.0, 0.01)))
		calls.append(node.change_scene.bind(path, dice.pick(["", "Marker", "Nobody", "a:b"]), dice.number(0.0, 0.01)))
	else:
		return false
	dice.pick(calls + [node.get_setup_warnings]).call()
	return true


func _free_content(projector):
	var content = projector.get_content()
	if content:
		(content.get_parent() if dice.one_in(2) else content).queue_free()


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
	while size.x * size.y > largest_area:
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
