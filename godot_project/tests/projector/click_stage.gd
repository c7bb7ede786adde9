extends "res://tests/projector/stage.gd"
## The dark room, with a button, a field and a slider in the picture of a light that stands to one side.

const Hand = preload("res://tests/support/hand.gd")
const BUTTON = Vector2(0.25, 0.25)
const FIELD = Vector2(0.75, 0.25)

var hand
var button
var field
var slider
var presses = 0
var game


## Stands for a player's script, which gets what no Control has taken.
class Game:
	extends Node
	var events = []

	func _unhandled_input(event):
		if event.is_pressed():
			events.append(event)


func before():
	super()
	card.size = Vector2i(256, 128)
	paint.mouse_filter = Control.MOUSE_FILTER_IGNORE
	button = add(Button.new(), {position = Vector2(32, 12), size = Vector2(64, 40)}, card)
	button.pressed.connect(func(): presses += 1)
	field = add(LineEdit.new(), {position = Vector2(150, 12), size = Vector2(90, 40)}, card)
	slider = add(HSlider.new(), {position = Vector2(28, 80), size = Vector2(200, 32)}, card)
	light.position.x = 1.5
	light.rotation.y = 0.3
	light.interactive = true
	game = add(Game.new(), {}, screen)
	hand = Hand.new(screen)
	screen.notify_mouse_entered()
	await frames(5)


func after():
	super()
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func _point(uv):
	return Plane.PLANE_XY.intersects_ray(light.position, light.get_ray_direction(uv))


func _place(uv):
	return camera.unproject_position(_point(uv))


## Moves the scene into the window, which alone turns fingers into a mouse and can capture that.
func _use_window():
	for node in [camera, wall, light, game]:
		node.reparent(self)
	draw_window(true)
	camera.make_current()
	hand = Hand.new(get_tree().root)
	await frames(5)


func _mouse_event(is_down):
	var event = InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = is_down
	return event
