extends SceneTree
## Prints how many frames a fade of 2 s takes at three time scales. Run it with `--fixed-fps`.


func _initialize():
	var focus = ScreenFocusController.new()
	root.add_child(focus)
	# The engine's first steps vary a little, even at a fixed rate.
	for frame in 12:
		await process_frame
	var counts = []
	for time_scale in [1.0, 0.0, 7.0]:
		Engine.time_scale = time_scale
		await process_frame
		await process_frame
		var start = Engine.get_process_frames()
		await focus.fade_to(0.0, 2.0)
		counts.append(Engine.get_process_frames() - start)
	print("frames: ", counts)
	quit()
