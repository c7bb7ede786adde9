extends "res://tests/support/test_case.gd"
## Whatever a release's listing holds must stay. `--update=yes` adds today's members to the listing of the
## project's version, in the repository at `--docs`.

const Listing = preload("res://tests/compatibility/api_listing.gd")
const FIRST_LISTING = "res://tests/compatibility/api.txt"
const RELEASES = "res://tests/compatibility/releases/"


func runs_in():
	return ["headless"]


func test_nothing_public_is_removed_or_changed():
	var current = Listing.lines()
	var listings = Array(DirAccess.get_directories_at(RELEASES)).map(func(folder): return RELEASES + folder + "/api.txt")
	for path in [FIRST_LISTING] + listings:
		for line in _lines(path):
			check(line in current, "gone or changed: " + line)
	if options.has("update") and failures.is_empty():
		var path = RELEASES + ProjectSettings.get_setting("application/config/version") + "/api.txt"
		path = options.docs.path_join("godot_project").path_join(path.trim_prefix("res://"))
		DirAccess.make_dir_recursive_absolute(path.get_base_dir())
		FileAccess.open(path, FileAccess.WRITE).store_line("\n".join(current))


func test_a_script_may_still_give_a_plain_number_or_its_own_enum_for_ours():
	var script = GDScript.new()
	script.source_code = """extends ScreenFocusController
enum Look { CROSS, SOFT }
func choose(number: int) -> Array[int]:
	effect = Look.SOFT
	var first: int = effect
	set_effect(number)
	return [first, effect, EFFECT_WIPE]
"""
	if check_equal(script.reload(), OK, "compiling the script"):
		check_equal(add(script.new()).choose(3), [1, 3, 2], "the effects")


func _lines(path):
	return FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false)
