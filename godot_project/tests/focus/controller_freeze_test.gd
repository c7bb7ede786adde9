extends "res://tests/focus/freeze_case.gd"
## Holding the game still with ScreenFocusController.


func uses_controller():
	return true
