class_name WebTests
extends "res://tests/run.gd"
## The main loop of the web pass, since an exported game has no `-s`.


func _run():
	unload_current_scene()
	await super()
