extends "res://tests/support/test_case.gd"
## Whatever api.txt lists must stay. `--update=yes` rewrites it, in the repository at `--docs` if given.

const Listing = preload("res://tests/compatibility/api_listing.gd")
const FIXTURE = "res://tests/compatibility/api.txt"


func runs_in():
	return ["headless"]


func test_nothing_public_is_removed_or_changed():
	var current = Listing.lines()
	if options.has("update"):
		var project = options.docs.path_join("godot_project") if options.has("docs") else "res://"
		var path = project.path_join(FIXTURE.trim_prefix("res://"))
		FileAccess.open(path, FileAccess.WRITE).store_line("\n".join(current))
		check(not current.is_empty(), "the listing is empty")
		return
	for line in FileAccess.get_file_as_string(FIXTURE).replace("\r", "").split("\n", false):
		check(line in current, "gone or changed: " + line)
