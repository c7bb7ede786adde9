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


func test_a_file_from_windows_or_from_godots_json_reads_like_a_clean_one():
	var clean = FilmStock.built_in("super_8").to_json()
	var marked = PackedByteArray([0xEF, 0xBB, 0xBF]) + clean.replace("\n", "\r\n").to_utf8_buffer()
	for bytes in [marked, JSON.stringify(JSON.parse_string(clean)).to_utf8_buffer()]:
		var stock = FilmStock.new()
		check_equal(stock.load_json(_file(bytes)), OK, "the result")
		check_equal(stock.to_json(), clean, "the stock")


func test_gaps_take_defaults_and_oddities_are_named():
	var stock = FilmStock.built_in("sepia")
	var changes = []
	stock.changed.connect(changes.append.bind(true))
	check_equal(stock.from_json('{"version": 1, "grain_size": 50, "grian": 1}'), OK, "the result")
	check_equal([stock.grain_size, stock.tone_sepia, changes.size()], [6.0, 0.0, 1], "size, sepia and signals")
	check_logged("grain_size is 50")
	check_logged("grian")


func test_a_refusal_gives_cause_and_line_and_changes_nothing():
	var stock = FilmStock.built_in("sepia")
	for case in [
		['{"grain_size": 3,\n"version": 2}', "newer Limelight", "line 2"],
		['{"grain_size": 3,\n\n"tone_fade" 1}', "expected `:`", "line 3"],
		['{"grain_size": 3,\n"tone_fade": "1"}', "tone_fade should be a number", "line 2"],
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
