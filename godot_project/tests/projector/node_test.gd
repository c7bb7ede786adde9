extends "res://tests/projector/stage.gd"
## The projector as a node: saving, scripts, warnings and bad values.

const SAVED = "user://projector_test.tscn"


func _warns(part):
	return Array(light.get_setup_warnings()).any(func(warning): return part in warning)


func _saved_text(node):
	var scene = PackedScene.new()
	scene.pack(node)
	ResourceSaver.save(scene, SAVED)
	return FileAccess.get_file_as_string(SAVED)


func _reloaded():
	return ResourceLoader.load(SAVED, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()


func after():
	super()
	DirAccess.remove_absolute(SAVED)


func test_its_defaults_and_spot_lights_both_survive_saving_and_duplicating():
	light.source_viewport = null
	for values in [[30.0, 12.0, true], [45.0, 5.0, false]]:
		_saved_text(light)
		for copy in [_reloaded(), light.duplicate()]:
			check_equal([copy.spot_angle, copy.spot_range, copy.shadow_enabled], values, "angle, range and shadows")
			copy.free()
		light.spot_angle = 45.0
		light.spot_range = 5.0
		light.shadow_enabled = false


func test_running_leaves_nothing_in_a_saved_scene_or_a_copy():
	light.source_viewport = null
	light.content_scene = packed(Control.new())
	light.beam_enabled = true
	var before_running = _saved_text(light)
	for backend in back_ends() + [ProjectorSpotLight.BACKEND_AUTO]:
		light.backend = backend
		await frames(SETTLE)
	check_equal(_saved_text(light), before_running, "the saved scene")
	check_equal(light.get_child_count(), 0, "children")
	var copy = add(light.duplicate(), {}, screen)
	check_equal(copy.get_child_count(true), 1, "the copy's hosted viewports")
	check(copy.get_content() != light.get_content(), "the copy has content of its own")


func test_a_script_may_have_its_own_ready_and_process():
	var script = GDScript.new()
	script.source_code = """extends ProjectorSpotLight
var ticks: int = 0
func _ready() -> void:
	get_content().color = Color.GREEN
func _process(_delta: float) -> void:
	ticks += 1
	set_process(false)
"""
	script.reload()
	light.free()
	var content = ColorRect.new()
	content.set_anchors_preset(Control.PRESET_FULL_RECT)
	light = add(script.new(), {position = Vector3(0, 0, THROW), content_scene = packed(content)}, screen)
	await check_shows(Color.GREEN, "what _ready painted")
	light.get_content().color = Color.RED
	await check_shows(Color.RED, "the picture with processing off")
	check_equal(light.ticks, 1, "calls of _process")


func test_the_nodes_own_light_never_shows():
	paint.color = Color.BLACK
	light.owner = screen
	light.editor_only = false
	light.hide()
	light.show()
	check_equal(lit_rect(await picture(), 0.0), Rect2i(), "the lit area")


func test_a_scene_that_holds_its_own_projector_is_refused():
	var scene = PackedScene.new()
	var inner = ProjectorSpotLight.new()
	inner.content_scene = scene
	scene.pack(inner)
	inner.free()
	light.source_viewport = null
	light.content_scene = scene
	await frames(SETTLE)
	check_logged("would never end")
	check_equal(light.get_content().get_content(), null, "the inner projector's content")
	# The scene refers to itself, and would leak.
	scene.pack(add(Node.new()))


func test_sizes_past_the_limits_are_refused_once():
	light.content_size = Vector2i(4096, 2)
	for size in [Vector2i(4097, 64), Vector2i(64, 1), Vector2i(-5, 100000)]:
		light.content_size = size
	check_equal(light.content_size, Vector2i(4096, 2), "content_size")
	check_logged("from 2 to 4096")
	light.frame_resolution = 100000
	light.occlusion_resolution = -1
	await check_shows(Color.WHITE, "the wall", 4)
	check_logged("frame_resolution")
	check_logged("occlusion_resolution")


func test_bad_numbers_warn_once_and_leave_the_screen_alone():
	environment.ambient_light_color = Color.GREEN
	light.beam_enabled = true
	var bad = {frame_softness = NAN, frame_defocus = INF, frame_keystone = Vector2(NAN, 9), beam_dust = -INF}
	for property in bad:
		light.set(property, bad[property])
	for backend in back_ends():
		light.backend = backend
		check_hue((await picture(3)).get_pixel(2, 2), Color.GREEN, "the room")
	for property in bad:
		check_logged(property)


func test_warnings_name_the_fix_and_clear():
	check_equal(light.get_setup_warnings().size(), 0, "warnings")
	var faults = {
		"source_viewport": [null, "Add a SubViewport child"],
		"source_texture": [Make.filled_texture(Color.RED), "Clear the others"],
		"spot_angle": [85.0, "80 or less"],
		"light_bake_mode": [Light3D.BAKE_STATIC, "Dynamic or Disabled"],
	}
	for property in faults:
		var usual = light.get(property)
		light.set(property, faults[property][0])
		check(_warns(faults[property][1]), "%s is warned about" % property)
		light.set(property, usual)
		check_equal(light.get_setup_warnings().size(), 0, "warnings once %s is put back" % property)
	light.backend = ENGINE
	check_equal(_warns("Set Backend to Auto"), renderer() == "gl_compatibility", "the warning about the renderer")


func test_it_suggests_direct_when_decals_make_a_rebuild_dear():
	ProjectSettings.set_setting(ATLAS_UPDATES, REBUILD)
	add(Decal.new(), {texture_albedo = Make.filled_texture(Color.RED)}, screen)
	check(not _warns("Set Backend to Direct"), "one small decal is cheap")
	var decal = add(Decal.new(), {texture_albedo = Make.filled_texture(Color.RED, Vector2i(1024, 1024))}, screen)
	check_equal(_warns("Set Backend to Direct"), renderer() != "gl_compatibility", "the warning")
	light.backend = DIRECT
	check(not _warns("Set Backend to Direct"), "direct needs no warning")
	light.backend = ENGINE
	ProjectSettings.set_setting(ATLAS_UPDATES, IN_PLACE)
	check(not _warns("Set Backend to Direct"), "writing in place needs no warning")
	decal.free()
