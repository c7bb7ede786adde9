extends SceneTree
## Plays a scene for a while without drawing it, and then saves one frame.
## Usage: godot --fixed-fps 30 -s gallery/picture.gd -- SCENE SECONDS FILE

const Director := preload("director.gd")


func _initialize() -> void:
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	var director: Director = Director.new(self)
	if change_scene_to_file(arguments[0]) == OK:
		await director.wait(float(arguments[1]))
		(await director.photograph(3)).save_png(arguments[2])
	# Godot can hang at exit while shaders are queued to compile, so this waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	quit()
