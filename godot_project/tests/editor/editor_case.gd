extends "res://tests/support/test_case.gd"
## The base of tests that work the real editor. Their scenes are files in a folder that it does not scan.

const Hand = preload("res://tests/support/hand.gd")
const FOLDER = "res://.godot/limelight_tests/"
const NODES = [
	"ProjectorSpotLight",
	"ProjectorDirectionalLight",
	"ProjectorLight2D",
	"FilmGrainRect",
	"ScreenFocusController",
	"ScreenFocusTransition",
	"ScreenFocusTour",
	"ScreenFocusStep",
	"ScreenFocusMarker",
]

var editor = Engine.get_singleton("EditorInterface") if Engine.is_editor_hint() else null
var scene:
	get:
		return editor.get_edited_scene_root()


func runs_in():
	return ["editor"]


func before():
	# A small window is quicker to draw in software.
	get_tree().root.mode = Window.MODE_WINDOWED
	get_tree().root.size = Vector2i(1152, 700)
	await _close_scenes()
	DirAccess.make_dir_recursive_absolute(FOLDER)


func after():
	await _close_scenes()
	for file in DirAccess.get_files_at(FOLDER):
		DirAccess.remove_absolute(FOLDER + file)
	DirAccess.remove_absolute(FOLDER)


func _close_scenes():
	while editor.close_scene() == OK:
		await frames()


## Adds a named node that is saved with `parent`'s scene.
func put(node, title, parent, properties = {}):
	node.name = title
	add(node, properties, parent).owner = parent.owner if parent.owner else parent
	return node


## Saves and frees `root`, and returns the file's path.
func save(root, title):
	var packed = PackedScene.new()
	root.name = title
	packed.pack(root)
	root.free()
	ResourceSaver.save(packed, FOLDER + title + ".tscn")
	return FOLDER + title + ".tscn"


func open(path):
	editor.open_scene_from_path(path)
	await until(func(): return scene and scene.scene_file_path == path, "opening " + path)
	editor.set_main_screen_editor("3D" if scene is Node3D else "2D")
	await frames(2)


## A white board with a "Marker" on it.
func board():
	var root = ColorRect.new()
	root.size = Vector2(400, 300)
	put(Node2D.new(), "Marker", root, {position = Vector2(100, 100)})
	return root


## A dark room whose "Light" throws a red "Light/Card/Paint" on a wall at the origin.
func room(light_properties = {}):
	var root = Node3D.new()
	put(WorldEnvironment.new(), "Dark", root, {environment = Environment.new()})
	put(DirectionalLight3D.new(), "NoSun", root, {visible = false})
	put(MeshInstance3D.new(), "Wall", root, {mesh = QuadMesh.new(), scale = Vector3(3, 3, 3)})
	var defaults = {position = Vector3(0, 0, 2), light_energy = 2.0, frame_resolution = 64, occlusion_resolution = 64}
	var light = put(ProjectorSpotLight.new(), "Light", root, defaults.merged(light_properties, true))
	var card = put(SubViewport.new(), "Card", light, {size = Vector2i(64, 64), disable_3d = true})
	put(ColorRect.new(), "Paint", card, {color = Color.RED, size = Vector2(64, 64)})
	return root


func wall_color():
	var view = editor.get_editor_viewport_3d(0)
	var color = view.get_texture().get_image().get_pixelv(view.get_camera_3d().unproject_position(Vector3(.3, .3, 0)))
	return Color(float(color.r > 0.4), float(color.g > 0.4), float(color.b > 0.4))


## The colour that the 2D editor shows at a point of the scene.
func canvas_color(point):
	var view = editor.get_editor_viewport_2d()
	return view.get_texture().get_image().get_pixelv(view.global_canvas_transform * point)


## Whether a line of a projector's gizmo passes this point in the 3D editor.
func has_gizmo_at(point):
	var view = editor.get_editor_viewport_3d(0)
	var pixel = Vector2i(view.get_camera_3d().unproject_position(point))
	var image = view.get_texture().get_image()
	for index in 81:
		var color = image.get_pixelv(pixel + Vector2i(index % 9 - 4, floori(index / 9.0) - 4))
		if color.s > 0.4 and absf(color.h - 0.23) < 0.02:
			return true
	return false


func until_wall_is(color, what):
	await until(func(): return wall_color() == color, what)


func until_canvas_is(point, color, what):
	await until(func(): return canvas_color(point).to_html(false) == color.to_html(false), what)


## The editor draws only after a change, so its frames stop when nothing changes.
func until_idle(what):
	var last = {frame = -1, since = 0, ticks = 0}
	var is_idle = func():
		if last.frame != Engine.get_frames_drawn():
			last.merge({frame = Engine.get_frames_drawn(), since = Time.get_ticks_msec(), ticks = 0}, true)
		last.ticks += 1
		return last.ticks > 10 and Time.get_ticks_msec() - last.since > 500
	await until(is_idle, what)


func select(node):
	editor.get_selection().clear()
	editor.get_selection().add_node(node)
	editor.edit_node(node)
	await until(func(): return editor.get_inspector().get_edited_object() == node, "the inspector")
	await frames()


func find_all(type, under = editor.get_base_control()):
	return under.find_children("*", type, true, false)


## The inspector's editor for a property, or null.
func field(property):
	for candidate in find_all("EditorProperty", editor.get_inspector()):
		if candidate.get_edited_property() == property and not candidate.is_queued_for_deletion():
			return candidate
	return null


func inspector_button(text):
	return find_all("Button", editor.get_inspector()).filter(func(button): return button.text == text).pop_back()


func click(control):
	await Hand.new(control.get_viewport()).click(control.get_global_rect().get_center())


## Presses one of the editor's shortcuts, such as "scene_tree/duplicate", with the Scene dock in focus.
func press(shortcut):
	scene_dock_tree().grab_focus()
	var key = editor.get_editor_settings().get_shortcut(shortcut).events[0]
	var modifiers = {ctrl_pressed = key.ctrl_pressed, shift_pressed = key.shift_pressed, meta_pressed = key.meta_pressed}
	await Hand.new(get_tree().root).tap_key(key.keycode, modifiers)


func scene_dock_tree():
	var trees = find_all("SceneTreeEditor", find_all("SceneTreeDock")[0])
	return find_all("Tree", trees.filter(func(tree): return tree.get_window() == get_tree().root)[0])[0]


func history():
	var manager = editor.get_editor_undo_redo()
	return manager.get_history_undo_redo(manager.get_object_history_id(scene))
