extends "res://tests/robustness/calls/calls.gd"

const CALLING_SCENE = "res://tests/robustness/calling_scene.tscn"


func prepare(focus):
	focus.fade_duration = 0.01
	focus.loading_delay = 0.0
	focus.effect = dice.pick([focus.effect, ScreenFocusController.EFFECT_WIPE, ScreenFocusController.EFFECT_SPOTLIGHT])
	for property in ["block_input", "pause_while_covered", "spotlight_modal", "use_drawn_bounds", "scroll_into_view"]:
		focus.set(property, dice.one_in(2))


func of(focus):
	var set_ups = [_press, _change_to_a_calling_scene, _use_a_calling_texture, _aim_at_a_calling_sprite, _guide]
	return _queries(focus) + _transitions(focus) + set_ups.map(func(set_up): return set_up.bind(focus))


func _queries(focus):
	var index = dice.pick(dice.INTEGERS + [0, 0, 1 << 40])
	var getters = [focus.get_target_uv, focus.is_target_on_screen, focus.get_target_rect, focus.get_target_direction]
	return getters.map(func(getter): return getter.bind(index)) + [focus.get_callout_side]


func _calling_texture(focus):
	var texture = CallingTexture.new()
	texture.call_back = _call_back_on.bind(focus.get_instance_id())
	return texture


func _use_a_calling_texture(focus):
	var property = dice.pick(["wipe_mask", "wipe_gradient", "marker_texture", "marker_arrow_texture"])
	focus.effect = focus.EFFECT_WIPE if property.begins_with("wipe") else focus.EFFECT_MARKER
	focus.wipe_shape = focus.WIPE_MASK if property == "wipe_mask" else focus.WIPE_GRADIENT
	focus.set(property, _calling_texture(focus))


## It is hidden, so that only the controller asks for its texture's size.
func _aim_at_a_calling_sprite(focus):
	var sprite = Sprite2D.new()
	var texture = CallingTexture.new()
	sprite.visible = false
	sprite.texture = texture
	texture.call_back = _call_back_on.bind(focus.get_instance_id())
	focus.target = sprite
	focus.use_drawn_bounds = true
	_adopt(focus, sprite)


## A target far down a list and a callout, which call back when the controller moves them.
func _guide(focus):
	var list = ScrollContainer.new()
	var row = Control.new()
	var callout = Control.new()
	list.size = Vector2(20, 20)
	row.custom_minimum_size = Vector2(10, 200)
	callout.top_level = true
	list.add_child(row)
	list.add_child(callout)
	list.get_v_scroll_bar().value_changed.connect(_call_back_on.bind(focus.get_instance_id()).unbind(1))
	callout.item_rect_changed.connect(_call_back_on.bind(focus.get_instance_id()))
	focus.target = row
	focus.callout = callout
	focus.scroll_into_view = true
	_adopt(focus, list)


## The node lasts a few frames. It is not the controller's child, which could be freed in the middle of its own call.
func _adopt(focus, node):
	if not focus.is_inside_tree():
		node.free()
		return
	node.add_child(Expiry.new())
	_add_beside.call_deferred(focus.get_viewport().get_instance_id(), node)


func _transitions(focus):
	var path = dice.pick([dice.CONTENT, "", "res://nowhere.tscn", "res://tests/robustness/dice.gd"])
	var next_target = dice.pick(["", "Marker", "Nobody", "a:b"])
	var seconds = dice.number(0.0, 0.01)
	return [
		focus.toggle,
		focus.is_fading,
		focus.warm_up.bind([dice.randi_range(-1, 7)]),
		focus.fade_to.bind(dice.number(), seconds),
		focus.fade_to_radius.bind(dice.number(0.0, 500.0), seconds),
		focus.change_scene.bind(path, next_target, seconds),
		focus.change_scene_to_packed.bind(dice.object("PackedScene"), next_target, seconds),
		focus.reload_scene.bind(next_target, seconds),
		focus.hold_scene_change,
		focus.release_scene_change,
		focus.release_scene_change,
	]


## The scene, as the level and as the loading screen, calls back at each stage of its life.
func _change_to_a_calling_scene(focus):
	var id = focus.get_instance_id()
	Engine.get_main_loop().set_meta("call_back", _call_back_on.bind(id))
	focus.loading_scene = load(CALLING_SCENE)
	focus.change_scene(CALLING_SCENE, "", 0.0)


func _call_back_on(id):
	call_back.call(instance_from_id(id))


func _press(focus):
	var event = dice.pick([InputEventMouseButton, InputEventScreenTouch, InputEventKey]).new()
	event.set("position", Vector2(dice.randfn(), dice.randfn()) * 50.0)
	event.set("button_index", MOUSE_BUTTON_LEFT)
	event.set("keycode", dice.pick([KEY_TAB, KEY_LEFT, KEY_ENTER]))
	for pressed in [true, false]:
		event.pressed = pressed
		if is_instance_valid(focus) and focus.is_inside_tree():
			focus.get_viewport().push_input(event, true)


func _add_beside(viewport_id, node):
	if is_instance_id_valid(viewport_id):
		instance_from_id(viewport_id).add_child(node)
	else:
		node.free()


class CallingTexture:
	extends Texture2D

	var call_back = func(): pass
	var _source = ImageTexture.create_from_image(Image.create_empty(4, 4, false, Image.FORMAT_RGBA8))

	func _get_rid():
		call_back.call()
		return _source.get_rid()

	func _get_width():
		call_back.call()
		return 4

	func _get_height():
		return 4


class Expiry:
	extends Node

	var _frames_left = 2

	func _init():
		process_mode = PROCESS_MODE_ALWAYS

	func _process(_delta):
		_frames_left -= 1
		if _frames_left == 0:
			get_parent().queue_free()
