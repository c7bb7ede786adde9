extends "res://tests/focus/focus_case.gd"
## The base of the tests of fades and scene changes: levels, scenes made from code, and a record of what happened.

const WIPE = ScreenFocusController.EFFECT_WIPE
const SPOTLIGHT = ScreenFocusController.EFFECT_SPOTLIGHT
const NEXT_SCENE = "res://tests/focus/next_level.tscn"
## More than a late signal takes.
const SETTLE = 5

var heard = []


func runs_in():
	return ["headless"]


func before():
	Engine.set_meta("test", self)


func after():
	await frames()
	get_tree().unload_current_scene()
	Engine.remove_meta("test")


func add_level():
	var level = add(Node2D.new(), {name = "Level"}, get_tree().root)
	get_tree().current_scene = level
	return level


## Open, and quick.
func add_wipe(parent = self, properties = {}):
	return add_focus(parent, properties.merged({effect = WIPE, intensity = 0.0, fade_duration = 0.02}))


## Quick.
func add_transition(parent = self, properties = {}):
	return add(ScreenFocusTransition.new(), properties.merged({duration = 0.02}), parent)


## A scene of one Node2D with `code` for a script, in which `test` is this test.
func scene_file(title, code = "", resources = ""):
	var start = 'extends Node2D\n@warning_ignore_start("untyped_declaration")\nvar test = Engine.get_meta("test")\n'
	var source = var_to_str(start + code)
	var script = '[sub_resource type="GDScript" id="1"]\nscript/source = %s\n' % source
	var root = '[node name="%s" type="Node2D"]\nscript = SubResource("1")\n' % title
	return write_file(title + ".tscn", "[gd_scene format=3]\n" + resources + script + root)


func open(path):
	get_tree().change_scene_to_file(path)
	await frames(2)
	return get_tree().current_scene


## All that a script of this folder prints, as the main loop of a headless engine.
func run_game(script, arguments = []):
	var output = []
	arguments += ["--headless", "--path", ProjectSettings.globalize_path("res://"), "-s", "res://tests/focus/" + script]
	OS.execute(OS.get_executable_path(), arguments, output, true)
	return output[0]


func scene_name():
	return String(get_tree().current_scene.name) if get_tree().current_scene else ""


func wait_for(awaited, title = "resumed"):
	await awaited
	heard.append(title)


## The arguments of each emission from now on: the one, or null.
func record(source):
	var arguments = []
	source.connect(func(argument = null): arguments.append(argument))
	return arguments


## The result of the next scene change to end.
func result_of(focus):
	var results = record(focus.finished if focus is ScreenFocusTransition else focus.scene_change_finished)
	return results[0] if await until(func(): return results.size() > 0, "the change ended") else null
