extends "res://tests/support/test_case.gd"
## The manual's tables of properties, against the classes.

const Manual = preload("manual.gd")
const Listing = preload("res://tests/compatibility/api_listing.gd")
const HEADER = "| Property | Default | Range | Does |"
## A class's rows are on the pages whose names start so.
const PAGES = {
	ProjectorSpotLight = "docs/projector",
	ProjectorLight2D = "docs/projector",
	FilmGrainRect = "docs/film",
	FilmStock = "docs/film",
	ScreenFocusController = "docs/focus",
}


func runs_in():
	return ["headless"]


func test_every_property_has_a_row_with_its_default_and_range():
	for type in Listing.CLASSES:
		var rows = _rows(PAGES[type])
		var object = ClassDB.instantiate(type)
		for property in ClassDB.class_get_property_list(type, true):
			if property.type in [TYPE_NIL, TYPE_CALLABLE]:
				continue
			var faults = rows.filter(func(row): return row[0] == property.name).map(_fault.bind(object, property))
			check("" in faults, "%s.%s: %s" % [type, property.name, faults[0] if faults else "it has no row"])
		if object is Node:
			object.free()


func test_every_row_names_a_property():
	for start in PAGES.values():
		var types = PAGES.keys().filter(func(type): return PAGES[type] == start)
		var names = []
		for type in types:
			names += ClassDB.class_get_property_list(type).map(func(property): return property.name)
		for row in _rows(start):
			check(row[0] in names, "%s has no %s" % [types, row[0]])


func test_every_method_signal_and_constant_is_mentioned():
	var pages = Manual.pages(options)
	for type in Listing.CLASSES:
		var own_pages = pages.keys().filter(func(page): return page.begins_with(PAGES[type]))
		var text = "".join(own_pages.map(func(page): return pages[page]))
		var properties = ClassDB.class_get_property_list(type, true).map(func(property): return property.name)
		var members = ClassDB.class_get_method_list(type, true) + ClassDB.class_get_signal_list(type, true)
		var constants = Array(ClassDB.class_get_integer_constant_list(type, true))
		for title in members.map(func(member): return member.name) + constants:
			var is_accessor = title.trim_prefix("get_").trim_prefix("set_").trim_prefix("is_") in properties
			check(title.begins_with("_") or is_accessor or title in text, "%s.%s is not in the manual" % [type, title])


func _rows(start):
	var rows = []
	var pages = Manual.pages(options)
	for page in pages.keys().filter(func(path): return path.begins_with(start)):
		for table in pages[page].split(HEADER).slice(1):
			for line in table.get_slice("\n\n", 0).split("\n", false).slice(1):
				rows.append(Array(line.replace("`", "").split("|")).slice(1).map(func(cell): return cell.strip_edges()))
	return rows


func _fault(row, object, property):
	var default = object.get(property.name)
	if not _is_written_as(default, row[1], object):
		return 'the default is %s, not "%s"' % [var_to_str(default), row[1]]
	if property.hint != PROPERTY_HINT_RANGE:
		return ""
	var limits = Array(property.hint_string.split(",")).slice(0, 2).map(func(limit): return float(limit))
	var written = Array(row[2].replace("−", "-").split(" to ")).map(func(limit): return float(limit.get_slice(" ", 0)))
	var agrees = written.size() == 2 and is_equal_approx(written[0], limits[0]) and is_equal_approx(written[1], limits[1])
	return "" if agrees else 'the range is %s to %s, not "%s"' % (limits + [row[2]])


func _is_written_as(value, text, object):
	if value is Object:
		return text == value.get_class() + ".new()"
	var owner_of_constant = text.get_slice(".", 0) if ClassDB.class_exists(text.get_slice(".", 0)) else object.get_class()
	var constant = text.trim_prefix(owner_of_constant + ".")
	if ClassDB.class_has_integer_constant(owner_of_constant, constant):
		return value is int and value == ClassDB.class_get_integer_constant(owner_of_constant, constant)
	var expression = Expression.new()
	var parses = expression.parse(text.replace('^"', '"').replace('&"', '"')) == OK
	var written = expression.execute([], null, false) if parses else null
	if not parses or expression.has_execute_failed():
		return false
	if value is float:
		return (written is float or written is int) and is_equal_approx(value, written)
	if value is Color or value is Vector2 or value is Vector3:
		return typeof(written) == typeof(value) and value.is_equal_approx(written)
	return str(value) == str(written)
