extends "res://tests/editor/editor_case.gd"

const FAR = Vector2(350, 250)


func test_the_eye_in_the_scene_dock_hides_the_effect():
	var focus = await _open_cutscene()
	await until_canvas_is(FAR, Color.MAGENTA, "the wipe")
	var tree = scene_dock_tree()
	var item = tree.get_root().get_children().filter(func(row): return row.get_text(0) == "Focus")[0]
	tree.button_clicked.emit(item, 0, item.get_button_id(0, item.get_button_count(0) - 1), MOUSE_BUTTON_LEFT)
	await until_canvas_is(FAR, Color.WHITE, "the wipe to go")
	check(not focus.visible, "the last button is not the eye")
	history().undo()
	await until_canvas_is(FAR, Color.MAGENTA, "the wipe to come back")


func test_scrubbing_an_animation_moves_the_focus_by_its_path():
	var focus = await _open_cutscene()
	await select(focus)
	await until(func(): return field("target_path") != null, "Target Path in the inspector")
	var player = scene.get_node("Player")
	player.assigned_animation = "look"
	player.seek(0.5, true)
	await until_canvas_is(FAR, Color.WHITE, "the hole to move")
	check_equal([focus.get_node(focus.target_path), focus.target], [scene.get_node("Door"), null], "the path and target")


func _open_cutscene():
	var root = board()
	put(Node2D.new(), "Door", root, {position = FAR})
	var wipe = {effect = ScreenFocusController.EFFECT_WIPE, intensity = 0.9, wipe_color = Color.MAGENTA}
	put(ScreenFocusController.new(), "Focus", root, wipe.merged({target_path = ^"../Marker"}))
	var animation = Animation.new()
	animation.track_set_path(animation.add_track(Animation.TYPE_VALUE), "Focus:target_path")
	animation.value_track_set_update_mode(0, Animation.UPDATE_DISCRETE)
	animation.track_insert_key(0, 0.5, ^"../Door")
	var library = AnimationLibrary.new()
	library.add_animation("look", animation)
	put(AnimationPlayer.new(), "Player", root).add_animation_library("", library)
	await open(save(root, "cutscene"))
	return scene.get_node("Focus")
