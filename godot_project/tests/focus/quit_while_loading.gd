extends SceneTree
## Quits with a load running, a waiter waiting and the game frozen.


func _initialize():
	await process_frame
	var focus = ScreenFocusController.new()
	focus.pause_while_covered = true
	focus.block_input = true
	root.add_child(focus)
	_wait_for(focus.fade_to(0.0, 100.0))
	focus.change_scene("res://demos/level_change/level_change.tscn")
	_wait_for(focus.scene_change_finished)
	print("quitting")
	quit()


func _wait_for(awaited):
	await awaited
