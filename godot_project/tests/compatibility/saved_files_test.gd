extends "res://tests/support/test_case.gd"
## Files that an earlier release saved, in a folder for each release. They are never saved again.
## They set every property, and values.cfg says what each must load as.

const RELEASES = "res://tests/compatibility/releases/"


func runs_in():
	return ["headless"]


func test_scenes_load_with_every_value():
	for release in _releases():
		var is_first = release.ends_with("/0.1.0/")
		if not is_first and lacks("VideoStreamTheora"):
			return
		var scene = load(release + "scene.tscn").instantiate()
		var values = ConfigFile.new()
		values.load(release + "values.cfg")
		for title in Array(values.get_sections()).filter(func(section): return not section in ["defaults", "FilmStock"]):
			_check_values(scene.find_child(title), release, title)
		add(scene)
		await frames(2)
		check_equal(scene.get_node("FilmGrainRect").size, scene.size, "the film's size")
		check_equal(scene.get_node("ScreenFocusController").target, scene.get_node("Target"), "the target")
		check_equal(scene.get_node("ScreenFocusController").extra_targets, [scene], "the extra targets")
		check_equal(scene.get_node("ProjectorSpotLight").source_viewport, scene.get_node("Source"), "the source")
		check_equal(scene.get_node("FilmGrainRect").stock, load(release + "stock.tres"), "the stock")


func test_stocks_load_with_every_value():
	for release in _releases():
		_check_values(load(release + "stock.tres"), release, "FilmStock")


func test_presets_load_with_every_value():
	for release in _releases():
		var stock = FilmStock.new()
		check_equal(stock.load_json(release + "preset.json"), OK, "loading the preset")
		for texture in ["damage_mask", "lut"]:
			stock.set(texture, load(release + "stock.tres").get(texture))
		_check_values(stock, release, "FilmStock")


func test_what_a_preset_leaves_out_keeps_its_first_default():
	for release in _releases():
		var stock = FilmStock.built_in("worn_print")
		check_equal(stock.load_json(release + "empty_preset.json"), OK, "loading the preset")
		_check_values(stock, release, "defaults")


func _releases():
	return Array(DirAccess.get_directories_at(RELEASES)).map(func(folder): return RELEASES + folder + "/")


## A resource is listed by its class.
func _check_values(object, release, section):
	var values = ConfigFile.new()
	values.load(release + "values.cfg")
	for property in values.get_section_keys(section):
		var expected = values.get_value(section, property)
		var actual = object.get(property)
		if expected is float:
			check_near(actual, expected, 1e-5, property)
		else:
			check_equal(actual.get_class() if actual is Object else actual, expected, property)
