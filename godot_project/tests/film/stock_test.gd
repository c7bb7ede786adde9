extends "res://tests/support/test_case.gd"
## FilmStock and its presets.

var _folder = DirAccess.create_temp("film")


func runs_in():
	return ["headless"]


func _path(file):
	return _folder.get_current_dir().path_join(file)


func _file(bytes):
	FileAccess.open(_path("preset.json"), FileAccess.WRITE).store_buffer(bytes)
	return _path("preset.json")


func test_built_in_gives_copies_and_names_its_choices():
	FilmStock.built_in("16mm").frame_rate = 5.0
	check_equal(FilmStock.built_in("16mm").frame_rate, 24.0, "a second copy's frame rate")
	check_equal(FilmStock.built_in("70mm").to_json(), FilmStock.new().to_json(), "an unknown stock")
	check("super_8" in check_logged("70mm"), "the warning lists no names")


func test_blend_runs_from_one_stock_to_the_other():
	var from = FilmStock.new()
	var to = FilmStock.built_in("sepia")
	to.damage_mask = GradientTexture2D.new()
	check_equal(from.blend(to, 0.0).to_json(), from.to_json(), "the start")
	check_equal(from.blend(to, 7.0).to_json(), to.to_json(), "past the end")
	check_equal(from.blend(to, 0.25).tone_sepia, 0.25, "the sepia")
	check_equal([from.blend(to, 0.4).damage_mask, from.blend(to, 0.6).damage_mask], [null, to.damage_mask], "the masks")
	check_equal(to.blend(to, 0.5).to_json(), to.to_json(), "a blend with itself")
	check_equal(to.blend(null, 0.5).to_json(), to.to_json(), "a blend with null")
	check_logged("blend() got null")


func test_every_stock_survives_tres_and_json():
	for title in FilmStock.get_built_in_names():
		var stock = FilmStock.built_in(title)
		check_equal(ResourceSaver.save(stock, _path(title + ".tres")), OK, "saving")
		check_equal(load(_path(title + ".tres")).to_json(), stock.to_json(), title + " from .tres")
		var loaded = FilmStock.built_in("worn_print")
		check_equal([stock.save_json(_path("a.json")), loaded.load_json(_path("a.json"))], [OK, OK], "the results")
		check_equal(loaded.to_json(), stock.to_json(), title + " from JSON")


func test_a_file_from_windows_a_modder_or_godots_json_reads_like_a_clean_one():
	var clean = FilmStock.built_in("super_8").to_json()
	var marked = PackedByteArray([0xEF, 0xBB, 0xBF]) + clean.replace("\n", "\r\n").to_utf8_buffer()
	var wide = PackedByteArray([0xFF, 0xFE]) + clean.to_utf16_buffer()
	var edited = clean.to_upper().replace(",\n", ", // Mine\n").replace("\n}", ",\n}").to_utf8_buffer()
	for bytes in [marked, wide, edited, JSON.stringify(JSON.parse_string(clean)).to_utf8_buffer()]:
		var stock = FilmStock.new()
		check_equal(stock.load_json(_file(bytes)), OK, "the result")
		check_equal(stock.to_json(), clean, "the stock")


func test_gaps_take_defaults_and_oddities_are_named():
	var stock = FilmStock.built_in("sepia")
	var changes = []
	stock.changed.connect(changes.append.bind(true))
	check_equal(stock.from_json('{"version": 1, "grain_size": 50, "grian": 1, "Version": 1}'), OK, "the result")
	check_equal([stock.grain_size, stock.tone_sepia, changes.size()], [6.0, 0.0, 1], "size, sepia and signals")
	check_logged("grain_size is 50")
	check_logged("grian")
	check_logged("version is given twice")


func test_a_refusal_gives_cause_and_line_and_changes_nothing():
	var stock = FilmStock.built_in("sepia")
	for case in [
		['{"grain_size": 3,\n"version": 2}', "newer Limelight", "line 2"],
		['{"grain_size": 3,\n\n"tone_fade" 1}', "expected `:`", "line 3"],
		['{"grain_size": 3,\n"tone_fade": "1"}', "tone_fade should be a number", "line 2"],
		['{\n"tone_fade": 0,25}', "0,25 at line 2 has a decimal comma", "a point"],
		['{"title": "A save file"}', "none of its keys", "title"],
		["", "EOF", "line 1"],
		["{}" + " ".repeat(1 << 20), "1 MiB", "preset.json"],
	]:
		check_equal(stock.load_json(_file(case[0].to_utf8_buffer())), ERR_PARSE_ERROR, "the result")
		check(case[2] in check_logged(case[1]), "the message lacks " + case[2])
	check_equal(stock.load_json(_path("none.json")), ERR_FILE_NOT_FOUND, "reading a missing file")
	check_logged("can't read")
	check(stock.save_json(_path("none/a.json")) != OK, "writing into a missing folder succeeds")
	check_logged("can't write")
	check_equal(stock.to_json(), FilmStock.built_in("sepia").to_json(), "the stock")


func test_a_value_out_of_range_is_kept_and_warned_of_once():
	var stock = FilmStock.new()
	stock.flicker_strength = 9.0
	for time in 2:
		check_equal(JSON.parse_string(stock.to_json()).flicker_strength, 1.0, "the value that is used")
	check_logged("flicker_strength is 9")


func test_every_property_emits_changed_once_for_each_change():
	var stock = FilmStock.new()
	var seen = []
	for property in ClassDB.class_get_property_list("FilmStock", true):
		if property.type == TYPE_NIL:
			continue
		var value = 0.777 if property.type == TYPE_FLOAT else GradientTexture2D.new()
		var note = func(): seen.append(stock.get(property.name))
		seen.clear()
		stock.changed.connect(note)
		stock.set(property.name, value)
		check_equal(seen, [value], "what a handler saw of " + property.name)
		stock.call("set_" + property.name, value)
		stock.changed.disconnect(note)
		check_equal(seen.size(), 1, "the signals after setting %s to the same again" % property.name)


func test_a_save_replaces_the_file_whole_and_leaves_nothing_else():
	var stock = FilmStock.built_in("noir")
	check_equal(stock.save_json(_file("x".repeat(9000).to_utf8_buffer())), OK, "the result")
	check_equal(FileAccess.get_file_as_string(_path("preset.json")), stock.to_json(), "the file")
	_folder.make_dir("folder")
	check(stock.save_json(_path("folder")) != OK, "writing over a folder succeeds")
	check_logged("can't write")
	check_equal(Array(_folder.get_files()), ["preset.json"], "the files")


func test_a_save_follows_a_link():
	if OS.get_name() != "Linux":
		return skip("needs symbolic links")
	_folder.create_link(_file(PackedByteArray()), _path("link.json"))
	check_equal(FilmStock.new().save_json(_path("link.json")), OK, "the result")
	check_equal(FileAccess.get_file_as_string(_path("preset.json")), FilmStock.new().to_json(), "the linked file")


## A second Godot, whose files may not grow, stands in for a full disk.
func test_a_save_on_a_full_disk_fails_and_keeps_the_old_file():
	if OS.get_name() != "Linux":
		return skip("needs a Unix shell")
	var path = _file("{}".to_utf8_buffer())
	var script = "extends SceneTree\nfunc _init() -> void: quit(FilmStock.new().save_json('%s'))" % path
	FileAccess.open(_path("save.gd"), FileAccess.WRITE).store_string(script)
	var godot = [OS.get_executable_path(), ProjectSettings.globalize_path("res://"), _path("save.gd")]
	var output = []
	var command = "trap '' XFSZ; ulimit -f 0; exec '%s' --headless --path '%s' -s '%s'" % godot
	check_equal(OS.execute("sh", ["-c", command], output, true), ERR_FILE_CANT_WRITE, "the result")
	check("disk has room" in output[0], "no message names the disk: " + output[0])
	check_equal(FileAccess.get_file_as_string(path), "{}", "the old file")
	check_equal(Array(_folder.get_files()), ["preset.json", "save.gd"], "the files")
