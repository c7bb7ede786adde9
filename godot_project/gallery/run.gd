extends SceneTree
## Renders the docs' pictures from the demos: NAME.png for each still, NAME/0000.png onward for each animation.
## Usage: godot --fixed-fps 30 -s gallery/run.gd -- --out=DIR [--stills] [--thumbnails=DIR] [FILTER]
## With --thumbnails=demos/menu/thumbnails it also renews the menu's pictures.

const Stills := preload("stills.gd")
const Clips := preload("clips.gd")

var _options: Dictionary[String, String] = {}
var _filter: String = ""


func _initialize() -> void:
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--"):
			_options[argument.get_slice("=", 0).trim_prefix("--")] = argument.substr(argument.find("=") + 1)
		else:
			_filter = argument
	_run.call_deferred()


func _run() -> void:
	if not _options.has("out"):
		push_error("There is nowhere to put the pictures. Pass --out=DIR.")
		quit(1)
		return
	var stills: Stills = Stills.new(self)
	for title: String in _shots_of(stills, "still_"):
		var picture: Image = await stills.call("still_" + title)
		_save(picture, title)
		if _options.has("thumbnails") and DirAccess.dir_exists_absolute("res://demos/" + title) and title != "menu":
			picture.resize(Stills.SMALL.x, Stills.SMALL.y, Image.INTERPOLATE_LANCZOS)
			picture.save_jpg(_options["thumbnails"].path_join(title + ".jpg"), 0.88)
		print("Rendered ", title)
	if not _options.has("stills"):
		var clips: Clips = Clips.new(self)
		for title: String in _shots_of(clips, "clip_"):
			var frames: Array[Image] = await clips.call("clip_" + title)
			for index: int in frames.size():
				_save(frames[index], "%s/%04d" % [title, index])
			print("Rendered %s, %d frames" % [title, frames.size()])
	# Godot can hang at exit while shaders are queued to compile, so this waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	quit()


func _shots_of(shots: Object, prefix: String) -> Array[String]:
	var titles: Array[String] = []
	for method: Dictionary in shots.get_method_list():
		var method_name: String = method["name"]
		if method_name.begins_with(prefix) and (_filter.is_empty() or _filter in method_name):
			titles.append(method_name.trim_prefix(prefix))
	return titles


func _save(picture: Image, title: String) -> void:
	var path: String = _options["out"].path_join(title + ".png")
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	picture.save_png(path)
