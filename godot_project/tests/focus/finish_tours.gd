extends SceneTree
## A game that finishes many tours. Usage: -- NAME COUNT [no_room | the NAME of another game to keep in step with]


func _initialize():
	await process_frame
	var arguments = OS.get_cmdline_user_args()
	var title = arguments[0]
	var other = arguments[2] if arguments.size() > 2 else ""
	if other == "no_room":
		# A write then fails as on a full disk. Unless its signal is ignored, that also kills the game.
		OS.execute("prlimit", ["--pid", OS.get_process_id(), "--fsize=0", "--core=0"])
	for index in int(arguments[1]):
		var tour = ScreenFocusTour.new()
		tour.remember_as = title + str(index)
		tour.add_step(null)
		root.add_child(tour)
		tour.start()
		tour.next()
		tour.remember_as = other + "0"
		var deadline = Time.get_ticks_msec() + 10000
		while other in ["a", "b"] and not tour.is_remembered() and Time.get_ticks_msec() < deadline:
			OS.delay_msec(1)
		tour.free()
	quit()
