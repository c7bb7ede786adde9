extends RefCounted
## Writes a class's page of docs/reference from the help that the editor shows.

const NOTICE = "<!-- Made from the class's help. See CONTRIBUTING.md. -->"

var _type
## Each member's help, by its tag and then its name.
var _help = {"member": {}, "method": {}, "signal": {}, "constant": {}}
var _introduction = []


func _init(xml):
	var parser = XMLParser.new()
	parser.open_buffer(xml.to_utf8_buffer())
	var tag = ""
	var title = ""
	while parser.read() == OK:
		if parser.get_node_type() == XMLParser.NODE_ELEMENT:
			if parser.get_node_name() == "class":
				_type = parser.get_named_attribute_value("name")
			elif parser.get_node_name() in _help:
				tag = parser.get_node_name()
				title = parser.get_named_attribute_value("name")
		elif parser.get_node_type() == XMLParser.NODE_TEXT and parser.get_node_data().strip_edges():
			if tag:
				_help[tag][title] = _markdown(parser.get_node_data())
			else:
				_introduction.append(_markdown(parser.get_node_data()).replace("[br][br]", "\n\n"))


func type():
	return _type


func text():
	var parts = [NOTICE, "# " + _type, "Extends %s." % ClassDB.get_parent_class(_type)] + _introduction
	parts += _properties()
	parts += _table("Methods", ["Method", "Returns", "Does"], _methods())
	parts += _table("Signals", ["Signal", "When"], _signals())
	for title in ClassDB.class_get_enum_list(_type, true):
		var constants = Array(ClassDB.class_get_enum_constants(_type, title, true))
		parts += _table("Enum " + title, ["Constant", "Value", "Means"], constants.map(_constant))
	return "\n\n".join(parts) + "\n"


func _properties():
	var object = ClassDB.instantiate(_type)
	var groups = {Properties = []}
	var group = {name = "Properties", hint_string = ""}
	for property in ClassDB.class_get_property_list(_type, true):
		if property.usage & PROPERTY_USAGE_GROUP:
			group = property
		elif not property.type in [TYPE_NIL, TYPE_CALLABLE]:
			# As in the inspector, a group with a prefix ends at the first name without it.
			var heading = group.name if group.name and property.name.begins_with(group.hint_string) else "Properties"
			var default = _written(object.get(property.name), property)
			var row = ["`%s`" % property.name, _type_of(property), default, _range(property), _help.member[property.name]]
			groups.get_or_add(heading, []).append(row)
	if object is Node:
		object.free()
	var parts = []
	for heading in groups:
		parts += _table(heading, ["Property", "Type", "Default", "Range", "Does"], groups[heading])
	return parts


func _methods():
	var methods = ClassDB.class_get_method_list(_type, true).filter(func(method): return method.name in _help.method)
	# The order in which a class's methods are registered varies from build to build.
	methods.sort_custom(func(one, other): return one.name < other.name)
	return methods.map(func(method): return [_signature(method), _type_of(method["return"]), _help.method[method.name]])


func _signals():
	var signals = ClassDB.class_get_signal_list(_type, true)
	return signals.map(func(entry): return [_signature(entry), _help["signal"][entry.name]])


func _constant(title):
	return ["`%s`" % title, str(ClassDB.class_get_integer_constant(_type, title)), _help.constant[title]]


func _signature(method):
	var arguments = method.args.map(func(argument): return argument.name)
	for index in range(-method.default_args.size(), 0):
		arguments[index] += " = " + var_to_str(method.default_args[index])
	return "`%s%s(%s)`" % ["static " if method.flags & METHOD_FLAG_STATIC else "", method.name, ", ".join(arguments)]


func _type_of(property):
	if property["class_name"]:
		return property["class_name"]
	if property.type == TYPE_NIL:
		return "Variant" if property.usage & PROPERTY_USAGE_NIL_IS_VARIANT else ""
	return type_string(property.type)


func _written(value, property):
	if ClassDB.class_has_enum(_type, property["class_name"], true):
		return "`%s`" % ClassDB.class_get_enum_constants(_type, property["class_name"], true)[value]
	if value is Object:
		return "`%s.new()`" % value.get_class()
	if value is float:
		return "`%s`" % String.num(value, 4)
	return "`%s`" % ("[]" if value is Array else var_to_str(value))


func _range(property):
	if property.hint != PROPERTY_HINT_RANGE:
		return ""
	var limits = Array(property.hint_string.split(",")).slice(0, 2).map(func(limit): return limit.trim_suffix(".0"))
	return "%s to %s" % limits + (" or more" if "or_greater" in property.hint_string else "")


func _table(heading, columns, rows):
	if rows.is_empty():
		return []
	var lines = ([columns, columns.map(func(_column): return "---")] + rows).map(func(row): return " | ".join(row))
	return ["## " + heading, "| " + " |\n| ".join(lines) + " |"]


func _markdown(bbcode):
	# By name, since trimmed engines load this script too.
	var markup = ClassDB.instantiate("RegEx")
	markup.compile("\\[(?:member|method|constant|signal|param) ([\\w.]+)\\]|\\[code\\](.*?)\\[/code\\]")
	var spaces = ClassDB.instantiate("RegEx")
	spaces.compile("\\s+")
	return spaces.sub(markup.sub(bbcode.strip_edges(), "`$1$2`", true), " ", true)
