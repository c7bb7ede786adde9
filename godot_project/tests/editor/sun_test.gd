extends "res://tests/editor/editor_case.gd"
## ProjectorDirectionalLight in the editor.


func before():
	await super()
	# A software renderer takes long over a large map.
	RenderingServer.directional_shadow_atlas_set_size(1024, true)


func test_is_live_refreshes_and_idles_without_its_preview():
	await open(save(_field({color_mode = ProjectorDirectionalLight.COLOR_FULL}), "field"))
	var sun = scene.get_node("Sun")
	var paint = scene.get_node("Sun/Card/Paint")
	for color in [Color.GREEN, Color.RED]:
		paint.color = color
		await until_wall_is(color, "the live picture")
	sun.frame_scroll = Vector2.ONE
	sun.editor_preview = false
	await select(sun)
	await until_idle("an idle editor")
	paint.color = Color.BLUE
	await until_idle("an idle editor after a change")
	check_equal(wall_color(), Color.RED, "the still")
	inspector_button("Refresh").pressed.emit()
	await until_wall_is(Color.BLUE, "the picture after Refresh")
	sun.frame_opacity = 0.0
	await until_wall_is(Color.WHITE, "the plain sun")
	sun.light_color = Color.GREEN
	await until_wall_is(Color.GREEN, "the plain sun's new colour")


func test_a_preset_is_one_step_of_undo_and_the_gizmo_shows_its_frame():
	await open(save(_field({editor_preview = false, light_energy = 0.0, frame_size = Vector2(2, 1)}), "field"))
	var sun = scene.get_node("Sun")
	await select(sun)
	await until(has_gizmo_at.bind(sun.transform * Vector3(1, 0.5, 0)), "the frame's corner")
	var look = func(): return [sun.source_pattern, sun.frame_repeat, sun.directional_shadow_max_distance]
	inspector_button("Use Preset...").get_popup().index_pressed.emit(0)
	check_equal(look.call(), [sun.PATTERN_CLOUDS, true, 300.0], "the clouds")
	await until(func(): return field("pattern_cover") != null, "the field for the cover")
	history().undo()
	check_equal(look.call(), [sun.PATTERN_NONE, false, 100.0], "after undo")


## The room, with a sun in place of its spot light.
func _field(properties):
	var root = room()
	var sun = put(ProjectorDirectionalLight.new(), "Sun", root, properties.merged({position = Vector3(0, 0, 1)}))
	root.get_node("Light").free()
	var card = put(SubViewport.new(), "Card", sun, {size = Vector2i(64, 64), disable_3d = true})
	put(ColorRect.new(), "Paint", card, {color = Color.RED, size = Vector2(64, 64)})
	return root
