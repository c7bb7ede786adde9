extends RefCounted
## Input as a player gives it, and the only way in which tests do. It arrives between frames, a press lasts for several,
## and a pointer moves a little while it is down. Await each method. Places are in the viewport's 2D units.

const HELD_FRAMES = 4
const WOBBLE = Vector2(1, 0.5)

var _viewport
var _mouse_mask = 0
var _mouse_place = Vector2.ZERO
var _finger_places = {}


## The window's events go through `Input`. A SubViewport that no window shows is given them directly.
func _init(viewport):
	_viewport = viewport


func wait(frames = 2):
	for frame in frames:
		await Engine.get_main_loop().process_frame


func key(code, is_down, modifiers = {}):
	await _send(InputEventKey.new(), modifiers.merged({keycode = code, physical_keycode = code, pressed = is_down}))


func repeat_key(code):
	await key(code, true, {echo = true})


func tap_key(code, modifiers = {}, frames = HELD_FRAMES):
	await key(code, true, modifiers)
	await wait(frames - 2)
	await key(code, false, modifiers)


func pad(button, is_down):
	await _send(InputEventJoypadButton.new(), {button_index = button, pressed = is_down})


func tap_pad(button):
	await pad(button, true)
	await wait(HELD_FRAMES - 2)
	await pad(button, false)


func stick(axis, tilt):
	await _send(InputEventJoypadMotion.new(), {axis = axis, axis_value = tilt})


## Out, with a wobble, and back.
func flick(axis, way):
	for tilt in [0.3, 0.7, 1.0, 0.95, 0.4, 0.0]:
		await stick(axis, tilt * way)


func move(place):
	var way = place - _mouse_place
	_mouse_place = place
	var values = {position = place, relative = way, velocity = way * 30.0, button_mask = _mouse_mask}
	await _send(InputEventMouseMotion.new(), values)


func mouse(is_down, button = MOUSE_BUTTON_LEFT):
	var bit = 1 << (button - 1)
	_mouse_mask = _mouse_mask | bit if is_down else _mouse_mask & ~bit
	var values = {position = _mouse_place, button_index = button, pressed = is_down, button_mask = _mouse_mask}
	await _send(InputEventMouseButton.new(), values)


func click(place, button = MOUSE_BUTTON_LEFT):
	await move(place)
	await mouse(true, button)
	await move(place + WOBBLE)
	await mouse(false, button)


func wheel(place, button):
	await move(place)
	mouse(true, button)
	await mouse(false, button)


func drag(from, to):
	await move(from)
	await mouse(true)
	for step in 5:
		await move(from.lerp(to, (step + 1) / 5.0))
	await mouse(false)


func touch(finger, place):
	_finger_places[finger] = place
	await _send(InputEventScreenTouch.new(), {index = finger, position = place, pressed = true})


func slide(finger, place):
	var way = place - _finger_places[finger]
	_finger_places[finger] = place
	await _send(InputEventScreenDrag.new(), {index = finger, position = place, relative = way})


func lift(finger):
	var place = _finger_places[finger]
	_finger_places.erase(finger)
	await _send(InputEventScreenTouch.new(), {index = finger, position = place})


func tap(place, finger = 0, frames = HELD_FRAMES):
	await touch(finger, place)
	await slide(finger, place + WOBBLE)
	await wait(frames - 4)
	await lift(finger)


func swipe(from, to, finger = 0):
	await touch(finger, from)
	for step in 4:
		await slide(finger, from.lerp(to, (step + 1) / 4.0))
	await lift(finger)


func _send(event, values):
	for property in values:
		event.set(property, values[property])
	if _viewport == Engine.get_main_loop().root:
		event = event.xformed_by(_viewport.get_final_transform())
		if event is InputEventMouse:
			event.global_position = event.position
		Input.parse_input_event(event)
	elif is_instance_valid(_viewport) and _viewport.is_inside_tree():
		_viewport.push_input(event, true)
	await wait()
