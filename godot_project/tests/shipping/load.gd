extends SceneTree
## Loads the scripts and scenes named after `--`, and runs each scene for a few frames. Faults show in the log.

const Report = preload("report.gd")


func _initialize():
	var report = Report.new()
	await process_frame
	for path in OS.get_cmdline_user_args():
		var resource = load("res://" + path)
		report.check(resource != null and resource.can_instantiate(), path + " loads")
		if resource is PackedScene:
			change_scene_to_packed(resource)
			for frame in 4:
				await process_frame
	report.close(self)
