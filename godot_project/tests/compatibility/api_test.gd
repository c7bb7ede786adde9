extends "res://tests/support/test_case.gd"
## Whatever a release's listing holds must stay. `--update=yes` adds today's members to the listing of the
## project's version, in the repository at `--docs`.

const Listing = preload("res://tests/compatibility/api_listing.gd")
const RELEASES = "res://tests/compatibility/releases/"
## What was removed on purpose. The changelog gives each its upgrade step.
const REMOVED = [
	"uniform film_halation.gdshader blur_arm_count: int",
	"uniform film_halation.gdshader blur_arms: PackedVector2Array",
]


func runs_in():
	return ["headless"]


func test_nothing_public_is_removed_or_changed():
	var current = Listing.lines()
	var promises = current.map(_promise)
	for folder in DirAccess.get_directories_at(RELEASES):
		for line in _lines(RELEASES + folder + "/api.txt"):
			check(_promise(line) in promises or line in REMOVED, "gone or changed: " + line)
	check(checks > 0, "there is no listing")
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


## No script can name a setter's argument, and the help does not show it.
func _promise(line):
	var is_setter = line.begins_with("func ") and ".set_" in line and not "," in line
	return line.get_slice("(", 0) + line.get_slice(":", 1) if is_setter else line


## The listing of a release that a later one's holds whole has been deleted.
func _lines(path):
	if not FileAccess.file_exists(path):
		return []
	return FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false)
