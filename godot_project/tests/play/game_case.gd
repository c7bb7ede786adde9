extends "res://tests/focus/tour_case.gd"
## A small game with what ordinary ones have. This node is its autoload, with the music, the wipe and a tutorial.

const LEVEL = "res://tests/play/level.tscn"

var wipe
var music
## What the game itself has last asked for.
var wants_pause = false
var wants_mouse = Input.MOUSE_MODE_VISIBLE


func runs_in():
	return ["drawn"]


func runs_right_to_left_too():
	return false


func before():
	super()
	if renderer() != "gl_compatibility":
		return skip("one renderer is enough for input")
	if ProjectSettings.get_setting("physics/2d/physics_engine", "") == "Dummy":
		return skip("this engine has no physics")
	Engine.set_meta("game", self)
	shop.free()
	map.free()
	add_game()
	game.process_mode = PROCESS_MODE_ALWAYS
	music = add(AudioStreamPlayer.new(), {stream = AudioStreamGenerator.new(), autoplay = true})
	wipe = add_transition(self, {duration = 0.1})
	add_step(^"/root/Level", {text = "Welcome."})
	add_step(null, {advance_action = &"right", extra_advance_actions = [&"fire"], text = "Walk with {action:right}."})
	add_step(null, {advance_signal = &"pressed"})
	add_step(null, {interactive = true})
	add_step(null)
	wipe.scene_entered.connect(_aim_steps)
	_aim_steps(await open(LEVEL))


func after():
	if not skipped:
		set_mouse(Input.MOUSE_MODE_VISIBLE)
		music.stop()
		# The mixer lets go of a sound on its own thread.
		await get_tree().create_timer(0.15).timeout
		Engine.remove_meta("game")
	await super()


func level():
	return get_tree().current_scene


func travel():
	if wipe.get_coverage() == 0.0:
		wants_pause = false
		wipe.change_scene(LEVEL)


func respawn():
	if wipe.get_coverage() == 0.0:
		await wipe.cover()
		if level():
			level().player.position = Vector2.ZERO
		wipe.reveal()


func set_paused(is_paused):
	wants_pause = is_paused
	get_tree().paused = is_paused
	level().menu.visible = is_paused
	if is_paused:
		set_mouse(Input.MOUSE_MODE_VISIBLE)
		level().resume.grab_focus()


func set_mouse(mode):
	wants_mouse = mode
	Input.mouse_mode = mode


func _aim_steps(scene):
	tour.get_child(1).target = scene.player
	tour.get_child(2).target = scene.shop
	tour.get_child(3).target = scene.choice
