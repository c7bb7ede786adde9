extends RandomNumberGenerator
## Seeded values for any property: ordinary ones, extremes and nonsense.

const Make = preload("res://tests/support/make.gd")
const CONTENT = "res://tests/robustness/content.tscn"
const FLOATS = [0.0, -0.0, 1.0, -1.0, 1e-40, 1e-9, 1e9, 3e38, -3e38, 1e300, INF, -INF, NAN]
const INTEGERS = [0, 1, 2, -1, 8192, 2147483647, -2147483648]
const PATHS = ["", ".", "..", "../..", "Nobody", "/root", "/a/b", "%A", "..:name"]
const TEXTS = ["", "", "Marker", "renamed", "ui_accept", "[b]{step} {distance}\n\n", "a:b/%s", "Ünï çødé"]
const SHADERS = ["shader_type canvas_item; void fragment() { COLOR = vec4(0.5); }", "shader_type spatial;"]

## Finds nodes of a class, for the properties that take them.
var nodes_of
var _resources = {}


func _init():
	var shaders = SHADERS.map(Make.shader) + [Shader.new()]
	var materials = [ShaderMaterial.new(), ShaderMaterial.new()]
	materials[0].shader = shaders[0]
	var region = AtlasTexture.new()
	region.atlas = Make.filled_texture(Color.RED, Vector2i(8, 8))
	region.region = Rect2(2, 2, 4, 4)
	var strip = Make.filled_texture(Color.TRANSPARENT, Vector2i(300, 1))
	var textures = [region, Make.filled_texture(Color.WHITE, Vector2i.ONE), strip]
	_resources = {
		FilmStock = Array(FilmStock.get_built_in_names()).map(func(title): return FilmStock.built_in(title)),
		PackedScene = [load(CONTENT), PackedScene.new()],
		LabelSettings = [LabelSettings.new()],
		Theme = [Theme.new(), ThemeDB.get_default_theme()],
		Shader = shaders,
		ShaderMaterial = materials,
		Texture2D = textures + [ImageTexture.new(), AtlasTexture.new(), PlaceholderTexture2D.new()],
	}
	var flat_table = Make.filled_texture(Color.RED, Vector2i(16, 4))
	var tables = [flat_table, ImageTexture3D.new(), PlaceholderTexture3D.new(), Cubemap.new()]
	_resources.Texture = _resources.Texture2D + tables
	_resources["Texture2D,Texture3D"] = _resources.Texture


func pick(choices):
	return null if choices.is_empty() else choices[randi_range(0, choices.size() - 1)]


func one_in(count):
	return randi_range(1, count) == 1


func number(low = 0.0, high = 1.0):
	return pick(FLOATS) if one_in(3) else pick([low, high, randf_range(low, high)])


func object(type):
	return null if one_in(4) else pick(_resources[type] if type in _resources else nodes_of.call(type))


## For an entry of a property list.
func value(property):
	var hints = property.hint_string.split(",")
	var low = float(hints[0]) if property.hint == PROPERTY_HINT_RANGE else 0.0
	var high = float(hints[1]) if property.hint == PROPERTY_HINT_RANGE else hints.size() - 1.0
	var side = func(): return pick(INTEGERS) if one_in(3) else pick([2, 4096, randi_range(2, 64)])
	var makers = {
		TYPE_BOOL: func(): return one_in(2),
		TYPE_INT: func(): return pick(INTEGERS) if one_in(4) else randi_range(int(low), int(high)),
		TYPE_FLOAT: func(): return number(low, high),
		TYPE_NODE_PATH: func(): return NodePath(pick(PATHS)),
		TYPE_STRING: func(): return pick(TEXTS),
		TYPE_STRING_NAME: func(): return StringName(pick(TEXTS)),
		TYPE_VECTOR2: func(): return Vector2(number(-1, 1), number(-1, 1)),
		TYPE_VECTOR2I: func(): return Vector2i(side.call(), side.call()),
		TYPE_VECTOR3: func(): return Vector3(number(), number(), number()),
		TYPE_COLOR: func(): return Color(number(), number(), number(), number()),
		TYPE_OBJECT: func(): return object(property["class_name"]),
		TYPE_PACKED_FLOAT64_ARRAY: func(): return PackedFloat64Array([number(), number(0, 9)].slice(randi_range(0, 2))),
		TYPE_PACKED_VECTOR2_ARRAY: _corners,
		TYPE_ARRAY: func(): return _objects(property.hint_string.get_slice(":", 1)),
	}
	return makers[property.type].call()


func _corners():
	var nudged = func(corner): return corner + Vector2(number(-1, 1), number(-1, 1)) * 0.3 * randi_range(0, 1)
	var corners = [Vector2.ZERO, Vector2.RIGHT, Vector2.ONE, Vector2.DOWN].map(nudged)
	return PackedVector2Array(corners.slice(1) if one_in(8) else corners)


func _objects(type):
	return range(randi_range(0, 12)).map(func(_index): return object(type))
