extends "res://tests/robustness/calls/calls.gd"
## For ProjectorSpotLight and ProjectorLight2D.

const CLIP = "res://tests/projector/red_then_blue.ogv"


## Has the monkey act whenever the light measures it, draws it or lets go of it.
class Card:
	extends Texture2D
	var act

	func _get_width():
		act.call()
		return 24

	func _get_height():
		return 16

	func _draw_rect(_item, _rect, _tile, _modulate, _transpose):
		act.call()

	func _notification(what):
		if what == NOTIFICATION_PREDELETE:
			act.call()


## Has the monkey act while a light sets it up or hands it an event.
class Slide:
	extends ColorRect
	@export var calls_id = 0

	func _ready():
		var calls = instance_from_id(calls_id)
		var light = get_viewport().get_parent()
		if calls and light:
			resized.connect(calls.act_on.bind(light.get_instance_id()))
			gui_input.connect(calls.act_on.bind(light.get_instance_id()).unbind(1))
			calls.act_on(light.get_instance_id())


func prepare(projector):
	projector.content_size = Vector2i(32, 16)
	if projector is ProjectorSpotLight:
		projector.occlusion_resolution = 64


func of(projector):
	var calls = [projector.warm_up, projector.get_video_speaker]
	calls += [projector.refresh, projector.get_content, projector.get_video_player, projector.is_updated_in_place]
	for action in [_free_content, _give_card, _give_slide, _give_video]:
		calls.append(action.bind(projector))
	if projector is ProjectorSpotLight:
		for action in [_ask, _give_screen, _point]:
			calls.append(action.bind(projector))
		return calls + [projector.get_active_backend, projector.is_typing]
	return calls + [_ask_2d.bind(projector), _give_light_texture.bind(projector)]


func act_on(id):
	# A texture is measured on every frame, so it mostly keeps quiet.
	if dice.one_in(3) and is_instance_id_valid(id) and call_back.is_valid():
		call_back.call(instance_from_id(id))


func _any_point(light):
	var ahead = light.global_transform * Vector3.FORWARD if light.is_inside_tree() else Vector3.FORWARD
	return ahead if dice.one_in(2) else Vector3(dice.number(), dice.number(), dice.number(-2, 0))


func _ask(light):
	var point = _any_point(light)
	var questions = [light.get_light_at.bind(point, dice.number()), light.get_picture_uv.bind(point)]
	dice.pick(questions + [light.get_ray_direction.bind(Vector2(dice.number(), dice.number()))]).call()


func _ask_2d(light):
	var point = Vector2(dice.number(), dice.number())
	dice.pick([light.get_light_at.bind(point, dice.number()), light.get_picture_uv.bind(point)]).call()


func _give_screen(light):
	if not light.frame_screen:
		var screen = MeshInstance3D.new()
		screen.mesh = dice.pick([null, QuadMesh.new(), BoxMesh.new()])
		light.add_child(screen)
		light.frame_screen = screen
	light.frame_screen.position = Vector3(dice.randf(), dice.randf(), dice.randf_range(-3, 1))


func _point(light):
	var event = dice.pick([InputEventMouseButton, InputEventMouseMotion, InputEventScreenTouch, InputEventKey]).new()
	event.set("button_index", dice.randi_range(1, 5))
	event.set("pressed", dice.one_in(2))
	light.push_input_at(null if dice.one_in(9) else event, _any_point(light))


func _free_content(projector):
	var content = projector.get_content() if dice.one_in(2) else projector.get_video_player()
	if content:
		var parent = content.get_parent()
		(parent if parent is SubViewport and dice.one_in(2) else content).queue_free()


func _give_card(projector):
	var card = Card.new()
	var own_id = get_instance_id()
	var id = projector.get_instance_id()
	card.act = func():
		if is_instance_id_valid(own_id):
			instance_from_id(own_id).act_on(id)
	_clear(projector)
	projector.source_texture = card


## Any PointLight2D logs an error if it held the last reference to the texture that is replaced.
func _give_light_texture(light):
	var replaced = light.texture
	light.texture = dice.pick([null, PlaceholderTexture2D.new()])
	return replaced


func _give_slide(projector):
	var slide = Slide.new()
	slide.calls_id = get_instance_id()
	slide.set_anchors_preset(Control.PRESET_FULL_RECT)
	var scene = PackedScene.new()
	scene.pack(slide)
	slide.free()
	projector.content_scene = scene


func _give_video(projector):
	if ClassDB.class_exists("VideoStreamTheora"):
		_clear(projector)
		projector.source_video = load(CLIP)


func _clear(projector):
	for property in ["source_viewport", "content_scene", "source_texture"]:
		projector.set(property, null)
