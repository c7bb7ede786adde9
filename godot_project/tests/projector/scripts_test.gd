extends "res://tests/projector/stage.gd"
## Users' code that runs in the middle of a light's work, and calls it or frees it. A debug
## engine refuses to free an object that it is calling, but not that object's parent.

const LIGHTS = ["ProjectorSpotLight", "ProjectorLight2D"]


## Calls `action` from each method that the light may call.
class Card:
	extends Texture2D
	var action = func(_when): pass

	func _get_width():
		action.call("width")
		return 32

	func _get_height():
		return 16

	func _draw_rect(item, rect, _tile, _modulate, _transpose):
		action.call("draw")
		RenderingServer.canvas_item_add_rect(item, rect, Color.RED)

	func _notification(what):
		if what == NOTIFICATION_PREDELETE:
			action.call("delete")


## Calls the tree's `action` as it is set up.
class Slide:
	extends ColorRect

	func _init():
		_act("init")

	func _ready():
		_act("ready")

	func _act(when):
		Engine.get_main_loop().get_meta("action", func(_when): pass).call(when)


func after():
	super()
	get_tree().remove_meta("action")


func _slide(color):
	var slide = Slide.new()
	slide.color = color
	slide.set_anchors_preset(Control.PRESET_FULL_RECT)
	return packed(slide)


func _use(projector):
	projector.refresh()
	projector.get_content()
	projector.get_video_player()
	projector.get_setup_warnings()
	projector.get_property_list()
	projector.content_size = projector.content_size
	projector.refresh_rate = 30.0


func test_a_scripted_texture_may_use_the_light():
	light.source_viewport = null
	for projector in [light, add(ProjectorLight2D.new(), {position = Vector2(20, 20)}, screen)]:
		var calls = {}
		var texture = Card.new()
		texture.action = func(when):
			calls[when] = true
			_use(projector)
		projector.source_texture = texture
		texture = null
		await frames(SETTLE)
		if projector == light:
			await check_shows(Color.RED, "the texture")
		projector.source_texture = null
		await frames(SETTLE)
		check_equal(calls.keys(), ["width", "draw", "delete"], "the calls")


func test_a_scripted_texture_that_goes_with_the_light_may_use_it():
	for type in LIGHTS:
		var projector = add(ClassDB.instantiate(type), {source_texture = Card.new()}, screen)
		await frames()
		var calls = []
		projector.source_texture.action = func(when):
			_use(projector)
			calls.append(when)
		projector.free()
		check_equal(calls, ["delete"], "the calls")


func test_a_scripted_texture_may_remove_or_free_the_light():
	for type in LIGHTS:
		for moment in ["width", "draw"]:
			var texture = Card.new()
			var projector = add(ClassDB.instantiate(type), {source_texture = texture}, screen)
			texture.action = func(when):
				if when == moment and projector.is_inside_tree():
					screen.remove_child(projector)
			await frames(SETTLE)
			check(not projector.is_inside_tree(), "%s was removed in %s" % [type, moment])
			var id = projector.get_instance_id()
			texture.action = func(when):
				if when == moment and is_instance_id_valid(id):
					instance_from_id(id).get_parent().free()
			add(Node.new(), {}, screen).add_child(projector)
			await frames(SETTLE)
			check(not is_instance_id_valid(id), "%s was freed in %s" % [type, moment])
	await check_shows(Color.WHITE, "another light")


func test_a_hosted_scene_may_use_the_light_and_swap_itself():
	var scenes = [_slide(Color.RED), _slide(Color.GREEN)]
	for type in LIGHTS:
		var projector = add(ClassDB.instantiate(type), {}, screen)
		var calls = []
		var action = func(when):
			calls.append(when)
			_use(projector)
			if when == "ready":
				projector.content_scene = scenes[1]
		get_tree().set_meta("action", action)
		projector.content_scene = scenes[0]
		await frames(SETTLE)
		check_equal(calls, ["init", "ready", "init", "ready"], "the calls")
		check_equal(projector.get_content().color, Color.GREEN, "the content")


func test_a_hosted_scene_may_free_the_light_while_it_is_made():
	var scene = _slide(Color.RED)
	for type in LIGHTS:
		var id = add(ClassDB.instantiate(type), {}, add(Node.new(), {}, screen)).get_instance_id()
		get_tree().set_meta("action", func(_when): instance_from_id(id).get_parent().free())
		instance_from_id(id).content_scene = scene
		await frames(SETTLE)
		check(not is_instance_id_valid(id), "%s was freed" % type)


func test_a_child_may_set_the_content_as_it_enters_or_is_ready():
	light.free()
	for moment in ["tree_entered", "ready"]:
		light = ProjectorSpotLight.new()
		var scene = _slide(Color.GREEN)
		var set_content = func():
			light.content_scene = scene
			check(light.get_content() != null, "the content is there at once")
		add(Node.new(), {}, light).connect(moment, set_content)
		add(light, {position = Vector3(0, 0, THROW), light_energy = 2.0, refresh_mode = MANUAL}, screen)
		await check_shows(Color.GREEN, "the content set on %s" % moment)
		light.free()


func test_huge_whole_numbers_are_only_out_of_range():
	light.beam_enabled = true
	light.beam_density = 0.001
	var properties = ["frame_resolution", "occlusion_resolution", "beam_steps", "frame_filter", "refresh_mode"]
	for property in properties:
		light.set(property, -(1 << 40))
	await check_shows(Color.WHITE, "the wall")
	for property in properties:
		check_logged(property)
