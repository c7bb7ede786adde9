extends RefCounted
## The public API, as one line for each promise.

const CLASSES = [
	"ProjectorSpotLight",
	"ProjectorDirectionalLight",
	"ProjectorLight2D",
	"FilmGrainRect",
	"FilmStock",
	"ScreenFocusController",
	"ScreenFocusTransition",
	"ScreenFocusTour",
	"ScreenFocusStep",
	"ScreenFocusMarker",
]
const SHADERS = "res://addons/limelight/shaders/"
## The shaders that a `shader_override` stands in for.
const OVERRIDABLE = ["film_full", "film_halation", "film_multiply", "focus_", "projector_gate"]


static func lines():
	var listing = []
	for type in CLASSES:
		listing.append("class %s extends %s" % [type, ClassDB.get_parent_class(type)])
		listing += _properties(type) + _methods(type)
		for entry in ClassDB.class_get_signal_list(type, true):
			listing.append("signal %s.%s(%s)" % [type, entry.name, _arguments(entry)])
		for constant in ClassDB.class_get_integer_constant_list(type, true):
			listing.append("const %s.%s = %d" % [type, constant, ClassDB.class_get_integer_constant(type, constant)])
	for stock in FilmStock.get_built_in_names():
		listing.append("stock " + stock)
	for file in DirAccess.get_files_at(SHADERS):
		if file.ends_with(".gdshader") and OVERRIDABLE.any(func(start): return file.begins_with(start)):
			for uniform in load(SHADERS + file).get_shader_uniform_list():
				listing.append("uniform %s %s" % [file, _typed(uniform)])
	listing.sort()
	return listing


## Inherited ones too, where the class has a default of its own: scenes leave defaults out.
static func _properties(type):
	var listing = []
	var parent = ClassDB.get_parent_class(type)
	var own = ClassDB.class_get_property_list(type, true)
	for property in ClassDB.class_get_property_list(type):
		if property.type in [TYPE_NIL, TYPE_CALLABLE]:
			continue
		var default = ClassDB.class_get_property_default_value(type, property.name)
		var is_saved = property.usage & PROPERTY_USAGE_STORAGE and not property.usage & PROPERTY_USAGE_INTERNAL
		if property in own or (is_saved and default != ClassDB.class_get_property_default_value(parent, property.name)):
			listing.append("var %s.%s = %s" % [type, _typed(property), _text(default)])
	return listing


## An optional argument may be added to a method, so each way of calling it has a line.
static func _methods(type):
	var listing = []
	for method in ClassDB.class_get_method_list(type, true):
		if method.name.begins_with("_"):
			continue
		var keyword = "static func" if method.flags & METHOD_FLAG_STATIC else "func"
		var required = method.args.size() - method.default_args.size()
		for count in range(required, method.args.size() + 1):
			var arguments = _arguments(method, count)
			listing.append("%s %s.%s(%s) -> %s" % [keyword, type, method.name, arguments, _type(method.return)])
		for index in method.default_args.size():
			var argument = method.args[required + index].name
			listing.append("default %s.%s %s = %s" % [type, method.name, argument, _text(method.default_args[index])])
	return listing


static func _arguments(entry, count = 99):
	return ", ".join(entry.args.slice(0, count).map(_typed))


static func _typed(entry):
	return "%s: %s" % [entry.name, _type(entry)]


## An enum of ours is named without its class, which makes it a plain int to scripts.
static func _type(entry):
	var is_int = CLASSES.any(func(type): return ClassDB.class_has_enum(type, entry["class_name"], true))
	return type_string(entry.type) if is_int or entry["class_name"].is_empty() else entry["class_name"]


static func _text(value):
	return String.num(value, 5) if value is float else var_to_str(value)
