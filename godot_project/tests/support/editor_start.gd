@tool
extends Node
## Starts tests/run.gd in the editor, as an autoload that `cargo xtask test` adds to its copy of the project.
## With `--editor -s`, Godot makes a second SceneTree and leaks the first, and its progress dialogs fail.


class Runner:
	extends "res://tests/run.gd"


func _ready():
	get_tree().set_script(Runner)
	get_tree()._initialize()
