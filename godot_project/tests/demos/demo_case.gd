extends "res://tests/support/test_case.gd"
## The base of the demos' tests, which open a demo as the current scene and press its keys.

const Hand = preload("res://tests/support/hand.gd")
const MENU = "res://demos/menu/menu.tscn"
## The menu's demos in its order, with the keys that each takes without leaving its scene.
const KEYS = {
	stone_room = [KEY_2, KEY_3, KEY_1, KEY_SPACE, KEY_L, KEY_F, KEY_B],
	vault = [KEY_LEFT, KEY_UP],
	film = [KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_LEFT, KEY_SPACE, KEY_M],
	crosshair = [KEY_C, KEY_G, KEY_S, KEY_SPACE],
	landscape = [KEY_2, KEY_3, KEY_4, KEY_1, KEY_SPACE, KEY_RIGHT],
	cinema = [KEY_V, KEY_R, KEY_UP, KEY_DOWN, KEY_D, KEY_B],
	courtyard = [KEY_2, KEY_3, KEY_1, KEY_S, KEY_R],
	level_change = [KEY_LEFT, KEY_P],
	valley = [KEY_UP, KEY_DOWN, KEY_W, KEY_SPACE],
	tutorial = [KEY_UP, KEY_T],
	focus_3d = [KEY_1, KEY_3, KEY_4, KEY_2, KEY_SPACE, KEY_DOWN],
	markers = [KEY_T, KEY_T, KEY_SPACE, KEY_UP],
}

var hand = Hand.new(Engine.get_main_loop().root)


func after():
	FilmGrainRect.set_reduced_motion(false)
	get_tree().unload_current_scene()


func path_of(demo):
	return "res://demos/%s/%s.tscn" % [demo, demo]


func open(demo):
	get_tree().change_scene_to_file(path_of(demo))
	await frames(2)
	return get_tree().current_scene


## A running tour takes all input.
func skip_tours():
	for tour in get_tree().current_scene.find_children("*", "ScreenFocusTour"):
		tour.skip()
	await frames(2)


func current_path():
	return get_tree().current_scene.scene_file_path if get_tree().current_scene else ""


## Holds `key` down for `count` frames.
func press(key, count = Hand.HELD_FRAMES):
	await hand.tap_key(key, {}, count)
