extends "res://tests/focus/input_case.gd"
## A game with two buttons and a tour. What the game's own input methods get is noted in `heard` too.

const Listener = preload("res://tests/support/listener.gd")

var game
var shop
var map
var tour
var ends
var listens = false


func before():
	super()
	shop = add_button("shop", Vector2(20, 20))
	map = add_button("map", Vector2(400, 20))
	tour = add(ScreenFocusTour.new(), {glide_duration = 0.0})
	ends = record(tour.finished)


func _input(event):
	if listens and event.is_pressed():
		heard.append("_input")


func _unhandled_input(event):
	if listens and event.is_pressed():
		heard.append("_unhandled_input")


## For `runs_in()`. The web pass runs the drawn tests, and one renderer is enough for input.
func in_browsers_too():
	return ["headless", "drawn"] if OS.has_feature("web") else ["headless"]


func add_game():
	game = add(Listener.new())


func add_step(target, properties = {}):
	var step = tour.add_step(target, "Title", "Text")
	for property in properties:
		step.set(property, properties[property])
	return step


func part(title):
	return tour.find_child(title, true, false)


func shows(title):
	return part(title) != null and part(title).is_visible_in_tree()


func card_opacity():
	return part("Next").get_canvas_layer_node().get_child(0).modulate.a if part("Next") else 0.0


## Until the card has faded in, and has its size.
func settle():
	await frames(2)
	await until(func(): return card_opacity() == 1.0, "the card showed")
	await frames(2)


func start():
	tour.start()
	await settle()


func press(title):
	await hand.click(middle(part(title)))


class PauseMenu:
	extends CanvasLayer

	var pauses
	var resume = Button.new()

	func _ready():
		process_mode = PROCESS_MODE_ALWAYS
		hide()
		resume.position = Vector2(700, 400)
		resume.size = Vector2(80, 40)
		resume.pressed.connect(_set_open.bind(false))
		add_child(resume)

	func _unhandled_input(event):
		if event.is_action_pressed("ui_cancel"):
			_set_open(true)
			resume.grab_focus()

	func _set_open(is_open):
		visible = is_open
		get_tree().paused = is_open and pauses
