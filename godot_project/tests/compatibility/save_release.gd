extends SceneTree
## Saves the fixtures of the project's version, with every property set. It leaves a released folder alone.
## Usage: godot --headless -s tests/compatibility/save_release.gd

const Listing = preload("res://tests/compatibility/api_listing.gd")
## A scene holds either this or `target`.
const LEFT_OUT = ["target_path"]

var _folder = "res://tests/compatibility/releases/%s/" % ProjectSettings.get_setting("application/config/version")
var _values = ConfigFile.new()
var _random = RandomNumberGenerator.new()
var _objects = {}


func _initialize():
	if FileAccess.file_exists(_folder + "values.cfg"):
		printerr(_folder, " has its fixtures. Raise the version first.")
		quit(1)
		return
	DirAccess.make_dir_recursive_absolute(_folder)
	_random.seed = 1
	var scene = Control.new()
	scene.name = "Scene"
	scene.size = Vector2(320, 180)
	_make_objects(scene)
	_save_stock()
	for type in Listing.CLASSES.filter(func(title): return title != "FilmStock"):
		var parents = {ScreenFocusStep = "ScreenFocusTour", ScreenFocusMarker = "Target"}
		_fill(_add(ClassDB.instantiate(type), type, scene, parents.get(type, ".")), type)
	var packed = PackedScene.new()
	packed.pack(scene)
	ResourceSaver.save(packed, _folder + "scene.tscn")
	_values.save(_folder + "values.cfg")
	scene.free()
	quit()


func _add(node, title, scene, parent = "."):
	node.name = title
	scene.get_node(parent).add_child(node)
	node.owner = scene
	return node


func _make_objects(scene):
	var texture = GradientTexture2D.new()
	texture.gradient = Gradient.new()
	texture.width = 16
	texture.height = 4
	var shader = Shader.new()
	shader.code = "shader_type canvas_item;\n"
	var material = ShaderMaterial.new()
	material.shader = shader
	var content = PackedScene.new()
	var root_node = Control.new()
	content.pack(root_node)
	root_node.free()
	_objects = {
		Texture = texture,
		Texture2D = texture,
		Shader = shader,
		ShaderMaterial = material,
		PackedScene = content,
		VideoStream = load("res://tests/projector/red_then_blue.ogv"),
		SubViewport = _add(SubViewport.new(), "Source", scene),
		Node = _add(Node2D.new(), "Target", scene),
		Control = _add(Control.new(), "Callout", scene),
		GeometryInstance3D = _add(Sprite3D.new(), "Screen", scene),
		Theme = Theme.new(),
		LabelSettings = LabelSettings.new(),
		extra_targets = scene,
	}


func _save_stock():
	var stock = FilmStock.new()
	for property in _properties("FilmStock").filter(func(entry): return entry.type != TYPE_OBJECT):
		_values.set_value("defaults", property.name, stock.get(property.name))
	var version = JSON.parse_string(stock.to_json()).version
	FileAccess.open(_folder + "empty_preset.json", FileAccess.WRITE).store_line('{"version": %d}' % version)
	_fill(stock, "FilmStock")
	stock.save_json(_folder + "preset.json")
	ResourceSaver.save(stock, _folder + "stock.tres")
	_objects.FilmStock = load(_folder + "stock.tres")


func _properties(type):
	var is_stored = func(entry): return not (entry.type in [TYPE_NIL, TYPE_CALLABLE] or entry.name in LEFT_OUT)
	return ClassDB.class_get_property_list(type, true).filter(is_stored)


func _fill(object, section):
	for property in _properties(section):
		object.set(property.name, _other_value(property, object.get(property.name)))
		var value = object.get(property.name)
		if not value is Array:
			_values.set_value(section, property.name, value.get_class() if value is Object else value)


func _other_value(property, default):
	var hints = property.hint_string.split(",")
	var share = _random.randi_range(2, 7) / 8.0
	var number = lerpf(float(hints[0]), float(hints[1]), share) if property.hint == PROPERTY_HINT_RANGE else share
	var element = property.hint_string.get_slice(":", 1)
	var makers = {
		TYPE_BOOL: func(): return not default,
		TYPE_INT: func(): return (default + 1) % hints.size() if property.hint == PROPERTY_HINT_ENUM else int(number) + 1,
		TYPE_FLOAT: func(): return number,
		TYPE_STRING: func(): return "Saved " + property.name,
		TYPE_STRING_NAME: func(): return &"ui_accept" if property.name == "advance_action" else &"renamed",
		TYPE_VECTOR2: func(): return Vector2(share, 0.125),
		TYPE_VECTOR2I: func(): return Vector2i(48, 32),
		TYPE_VECTOR3: func(): return Vector3(share, 0.125, 1),
		TYPE_COLOR: func(): return Color(share, 0.125, 0.5, 0.75),
		TYPE_OBJECT: func(): return _objects[String(property["class_name"])],
		TYPE_ARRAY: func(): return [_objects.get(property.name, _objects.get(element))],
		TYPE_PACKED_VECTOR2_ARRAY: func(): return [Vector2(0.125, 0), Vector2(1, 0.25), Vector2.ONE, Vector2.DOWN],
		TYPE_PACKED_FLOAT32_ARRAY: func(): return [share, 2.0],
		TYPE_PACKED_FLOAT64_ARRAY: func(): return [share, 2.0],
	}
	return makers[property.type].call()
