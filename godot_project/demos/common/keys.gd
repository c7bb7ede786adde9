extends RefCounted
## The demos read keys directly, so they need nothing in the project's input map.


## The key that `event` presses, or KEY_NONE for a release, a repeat or another device.
static func pressed(event: InputEvent) -> Key:
	var key: InputEventKey = event as InputEventKey
	if key == null or not key.pressed or key.echo:
		return KEY_NONE
	# Some layouts need Shift for digits, so the number row goes by position.
	return key.physical_keycode if key.physical_keycode >= KEY_0 and key.physical_keycode <= KEY_9 else key.keycode
