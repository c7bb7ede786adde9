extends Node2D
## A level of the small game: a polled player with a smoothed camera, a door, a HUD, a pause menu and a virtual stick.

const STICK = Rect2(0, 500, 220, 220)

var player = CharacterBody2D.new()
var shop = Button.new()
var choice = OptionButton.new()
var resume = Button.new()
var menu = CanvasLayer.new()
var stick_finger = -1

var _game = Engine.get_meta("game")


func _ready():
	var door = Area2D.new()
	door.position.x = 150.0
	door.body_entered.connect(func(_body): _game.travel())
	for body in [player, door]:
		var outline = CollisionShape2D.new()
		outline.shape = CircleShape2D.new()
		body.add_child(outline)
		add_child(body)
	var camera = Camera2D.new()
	camera.position_smoothing_enabled = true
	player.add_child(camera)

	var hud = CanvasLayer.new()
	add_child(hud)
	_place(shop, hud, Vector2(40, 40))
	_place(choice, hud, Vector2(900, 40))
	["Easy", "Normal", "Hard"].map(choice.add_item)
	# An open list gets all input, so a game has to forget what was held.
	choice.get_popup().about_to_popup.connect(func(): _game.game.held.clear())
	shop.pressed.connect(shop.release_focus)
	choice.focus_mode = Control.FOCUS_CLICK

	menu.process_mode = PROCESS_MODE_ALWAYS
	menu.hide()
	add_child(menu)
	_place(resume, menu, Vector2(900, 600))
	resume.pressed.connect(_game.set_paused.bind(false))
	var always = Always.new()
	always.level = self
	menu.add_child(always)


func _physics_process(_delta):
	player.velocity.x = Input.get_axis("left", "right") * 300.0
	player.move_and_slide()


func _unhandled_input(event):
	if event.is_action_pressed("ui_cancel"):
		_game.set_paused(true)


func _place(control, layer, place):
	control.position = place
	control.size = Vector2(160, 60)
	layer.add_child(control)


func _exit_tree():
	if stick_finger >= 0:
		Input.action_release("right")


## The virtual stick, which listens while the game is paused too.
class Always:
	extends Node

	var level

	func _input(event):
		if not event is InputEventScreenTouch:
			return
		if event.pressed and STICK.has_point(event.position):
			level.stick_finger = event.index
			Input.action_press("right")
		elif not event.pressed and event.index == level.stick_finger:
			level.stick_finger = -1
			Input.action_release("right")
