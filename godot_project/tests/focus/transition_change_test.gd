extends "res://tests/focus/scene_change_case.gd"
## Scene changes with ScreenFocusTransition.
