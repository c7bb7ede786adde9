extends SceneTree
## Saves a compressed binary file that needs a scene: a `.scn` depends on it, and a `.res` only has its path.
## Usage: godot -s tests/shipping/save_binary.gd -- FILE SCENE


func _initialize():
	var path = OS.get_cmdline_user_args()[0]
	var needed = OS.get_cmdline_user_args()[1]
	var resource = Resource.new()
	resource.set_meta("paths", [needed])
	if path.ends_with(".scn"):
		var node = Node.new()
		node.set_meta("scene", load(needed))
		resource = PackedScene.new()
		resource.pack(node)
		node.free()
	quit(ResourceSaver.save(resource, path, ResourceSaver.FLAG_COMPRESS))
