extends "res://tests/play/game_case.gd"
## A seeded random player in the small game, among tours and wipes. `--seeds=N` makes more runs.

const KEYS = [KEY_D, KEY_A, KEY_SPACE, KEY_ENTER, KEY_ESCAPE, KEY_TAB, KEY_LEFT, KEY_DOWN]
const BUTTONS = [JOY_BUTTON_A, JOY_BUTTON_B, JOY_BUTTON_BACK, JOY_BUTTON_DPAD_LEFT]
const DEVICES = ["keys", "pad", "mouse", "finger"]
const STICK_PLACE = Vector2(100, 600)

var dice = RandomNumberGenerator.new()
## For each thing that is held down, the way to let go of it.
var releases = {}


func time_limit():
	return 60.0 + 10.0 * int(options.get("seeds", 0))


func test_the_player_can_always_go_on_and_the_game_keeps_what_is_its_own():
	var bindings = Listener.bindings_text()
	for run in int(options.get("seeds", 8)):
		dice.seed = run
		var device = DEVICES[run % DEVICES.size()]
		tour.start(dice.randi() % 4)
		for turn in 40:
			await act()
		for release in releases.values():
			await release.call()
		releases.clear()
		await come_to_rest()
		check_equal(get_tree().paused, wants_pause, "the pause in run %d" % run)
		# A game that is played with a pointer doesn't capture it.
		if device in ["mouse", "finger"]:
			set_mouse(Input.MOUSE_MODE_VISIBLE)
		if not check(await finish_with(device), "run %d is stuck at step %d for %s" % [run, tour.get_step_index(), device]):
			return
		await come_to_rest()
		var state = [game.held, Input.is_anything_pressed(), Input.get_axis("left", "right"), level().stick_finger]
		check_equal(state, [{}, false, 0.0, -1], "what is held after run %d" % run)
		check_equal([get_tree().paused, Input.mouse_mode], [wants_pause, wants_mouse], "pause and mouse, run %d" % run)
		var focused = get_viewport().gui_get_focus_owner()
		check(not focused or level().is_ancestor_of(focused), "%s has the focus after run %d" % [focused, run])
		check(Listener.bindings_text() == bindings, "the InputMap has changed in run %d" % run)
		check(level().can_process() and not music.stream_paused, "the game stands still after run %d" % run)
		game.take()
		await hand.tap_key(KEY_A)
		check("just left" in game.take(), "the game is deaf after run %d" % run)


func pick(choices):
	return choices[dice.randi() % choices.size()]


func any_place():
	var places = [STICK_PLACE, Vector2(dice.randf(), dice.randf()) * get_viewport().get_visible_rect().size]
	places += ["Back", "Next", "Title"].filter(shows).map(func(title): return middle(part(title)))
	if level():
		places += [level().shop, level().choice, level().resume].map(middle)
	return pick(places)


## Presses it, or lets go of it.
func toggle(what, press_it, release):
	if what in releases:
		var let_go = releases[what]
		releases.erase(what)
		await let_go.call()
	else:
		releases[what] = release
		await press_it.call()


func act():
	var code = pick(KEYS)
	var button = pick(BUTTONS)
	var finger = dice.randi() % 2
	match dice.randi() % 14:
		0, 1, 2:
			await toggle(code, hand.key.bind(code, true), hand.key.bind(code, false))
		3, 4:
			await toggle(str(button), hand.pad.bind(button, true), hand.pad.bind(button, false))
		5:
			await toggle("stick", hand.stick.bind(0, pick([-1.0, 0.6])), hand.stick.bind(0, 0.0))
		6, 7:
			await hand.move(any_place())
			await toggle("mouse", hand.mouse.bind(true), hand.mouse.bind(false))
		8, 9:
			await toggle([finger], hand.touch.bind(finger, any_place()), hand.lift.bind(finger))
		10 when level():
			pick([travel, respawn]).call()
		11 when not wants_pause:
			set_mouse(pick([Input.MOUSE_MODE_CAPTURED, Input.MOUSE_MODE_VISIBLE]))
		12 when tour.get_step_index() < 0:
			tour.start(dice.randi() % 4)
		_:
			await get_tree().create_timer(dice.randf() * 0.15).timeout


func come_to_rest():
	await frames(4)
	await until(func(): return wipe.get_coverage() == 0.0 and level(), "the wipe opened")
	await frames(4)


## Does what a player with only this device would, going by what shows. Returns whether the tour has ended.
func finish_with(device):
	for attempt in 30:
		await come_to_rest()
		if tour.get_step_index() >= 0 and shows("Card"):
			await settle()
		var explains = shows("Card") and not shows("Hint")
		if level().choice.get_popup().visible and not explains:
			await close_list(device)
		elif get_tree().paused and not shows("Card"):
			await use(device, level().resume)
		elif tour.get_step_index() < 0:
			return true
		elif shows("Next"):
			await go_on(device)
		elif "play on" in part("Hint").text:
			await leave_card(device)
		elif tour.get_step_index() == 1:
			await walk(device)
		else:
			await use(device, level().shop)
	return false


## The game's own menus have Godot's default map, in which a pad can neither accept nor cancel.
func close_list(device):
	if device in ["keys", "pad"]:
		await hand.tap_key(KEY_ESCAPE)
	else:
		await hand.click(STICK_PLACE)


func leave_card(device):
	match device:
		"keys":
			await hand.tap_key(KEY_ESCAPE)
		"pad":
			await hand.tap_pad(JOY_BUTTON_B)
		_:
			await point(device, STICK_PLACE)


func use(device, button):
	match device:
		"pad" when button != level().resume:
			await hand.tap_pad(JOY_BUTTON_A)
		"keys", "pad":
			if button == level().resume:
				button.grab_focus()
			await hand.tap_key(KEY_ENTER)
		_:
			await point(device, middle(button))


func point(device, place):
	if device == "mouse":
		await hand.click(place)
	else:
		await hand.tap(place)


func walk(device):
	match device:
		"keys":
			await hand.tap_key(KEY_D)
		"pad":
			await hand.flick(JOY_AXIS_LEFT_X, 1.0)
		_:
			await point(device, STICK_PLACE)


func go_on(device):
	if device in ["mouse", "finger"]:
		return await point(device, middle(part("Next")))
	var uses_pad = device == "pad"
	var tap = hand.tap_pad if uses_pad else hand.tap_key
	if shows("Hint") and "buttons" in part("Hint").text:
		await tap.call(JOY_BUTTON_BACK if uses_pad else KEY_F6)
	for move in 2:
		await tap.call(JOY_BUTTON_DPAD_RIGHT if uses_pad else KEY_RIGHT)
	await tap.call(JOY_BUTTON_A if uses_pad else KEY_ENTER)
