extends SceneTree
## Keeps the editor open until it has found and imported everything, as a user would.


func _initialize():
	await process_frame
	var files = Engine.get_singleton("EditorInterface").get_resource_filesystem()
	var quiet_frames = 0
	while quiet_frames < 30:
		quiet_frames = 0 if files.is_scanning() else quiet_frames + 1
		await process_frame
	quit()
