extends Node
## A scene that has the monkey act at each stage of its life.


func _init():
	_call_back()


func _notification(what):
	if what in [NOTIFICATION_ENTER_TREE, NOTIFICATION_READY, NOTIFICATION_EXIT_TREE, NOTIFICATION_PAUSED]:
		_call_back()


func _call_back():
	var call_back = Engine.get_main_loop().get_meta("call_back", Callable())
	if call_back.is_valid():
		call_back.call()
