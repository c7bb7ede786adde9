extends "res://tests/support/test_case.gd"
## docs/reference is the classes' help. `--update=reference` writes it again.

const Listing = preload("res://tests/compatibility/api_listing.gd")
const Manual = preload("res://tests/docs/manual.gd")
const Page = preload("res://tests/docs/reference_page.gd")


func runs_in():
	return ["editor"]


func test_each_class_has_a_page_that_says_what_its_help_does():
	var pages = {}
	for xml in ClassDB.class_call_static("LimelightEditorPlugin", "get_help_xml"):
		var page = Page.new(xml)
		pages[page.type()] = page
	for type in Listing.CLASSES:
		var path = Manual.root(options).path_join("docs/reference/%s.md" % type)
		var text = pages[type].text()
		check(not text.get_slice("\n\n", 3).begins_with("#"), type + " has no description")
		if options.get("update") == "reference":
			FileAccess.open(path, FileAccess.WRITE).store_string(text)
		var is_current = FileAccess.get_file_as_string(path).replace("\r", "") == text
		check(is_current, "%s differs from the help. Run this test with `-- --update=reference`." % path)
