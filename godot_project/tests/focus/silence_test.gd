extends "res://tests/focus/tour_case.gd"
## While a step explains or a wipe covers, the game gets nothing. Afterwards nothing sticks, and what is held goes on.

const EMPTY_PLACE = Vector2(30, 200)

var wipe


func runs_in():
	return in_browsers_too()


func runs_right_to_left_too():
	return false


func before():
	super()
	add_game()
	add_step(map)
	wipe = add_transition()


## Each with the way to open it again.
func shutters():
	return [[start, tour.skip], [wipe.cover, wipe.reveal]]


func play():
	await hand.key(KEY_D, true)
	await hand.repeat_key(KEY_D)
	await hand.key(KEY_D, false)
	await hand.flick(JOY_AXIS_LEFT_X, 1.0)
	await hand.click(EMPTY_PLACE)
	await hand.tap(EMPTY_PLACE)


func set_held(what, is_down):
	match what:
		"D":
			await hand.key(KEY_D, is_down)
		"stick":
			await hand.stick(JOY_AXIS_LEFT_X, float(is_down))
		"finger 0" when is_down:
			await hand.touch(0, EMPTY_PLACE)
		"finger 0":
			await hand.lift(0)


func test_nothing_gets_through_by_events_or_by_polling():
	for accumulates in [true, false]:
		Input.use_accumulated_input = accumulates
		for shutter in shutters():
			await shutter[0].call()
			game.take()
			await play()
			check_equal(game.take(), [], "what the game got under %s" % shutter[0].get_method())
			await shutter[1].call()
			await frames(2)
			await play()
			var got = game.take()
			for sign_of_life in ["D", "just right", "just fire", "get_joy_axis", "is_key_pressed", "finger 0"]:
				check(sign_of_life in got, "afterwards the game doesn't get " + sign_of_life)
			check_equal(Input.use_accumulated_input, accumulates, "use_accumulated_input")
	Input.use_accumulated_input = true


func test_the_press_that_ends_a_tour_is_not_the_games():
	var ways = [hand.tap_key.bind(KEY_SPACE), hand.tap_key.bind(KEY_ESCAPE), hand.tap_pad.bind(JOY_BUTTON_A)]
	for way in ways + [press.bind("Next")]:
		await start()
		game.take()
		await way.call()
		await frames(3)
		check_equal([tour.get_step_index(), game.take()], [-1, []], "the step, and what the game got")


func test_what_is_held_is_released_and_goes_on_if_it_still_is():
	for shutter in shutters():
		for what in ["D", "stick", "finger 0"]:
			for is_let_go_meanwhile in [true, false]:
				await set_held(what, true)
				await shutter[0].call()
				game.take()
				await frames(2)
				check_equal([game.held, game.take()], [{}, []], "what the game holds and polls of a %s" % what)
				if is_let_go_meanwhile:
					await set_held(what, false)
				await shutter[1].call()
				await frames(2)
				check_equal(what in game.held, not is_let_go_meanwhile, "whether the %s is held afterwards" % what)
				if not is_let_go_meanwhile:
					check_equal(Input.is_action_pressed("right"), what != "finger 0", "whether the player walks on")
					await set_held(what, false)
				check_equal([game.held, Input.is_anything_pressed()], [{}, false], "what is stuck of a %s" % what)


func test_a_button_that_is_held_as_input_shuts_is_not_pressed():
	for shutter in shutters():
		await hand.move(middle(shop))
		await hand.mouse(true)
		await shutter[0].call()
		await shutter[1].call()
		await hand.mouse(false)
		check_equal(heard, [], "the presses")


func test_no_script_ever_sees_the_input_map_changed():
	var spy = add(Spy.new(), {truth = Listener.bindings_text()})
	var root = get_tree().root
	# As an autoload's would be, this is connected before the addon's.
	var others = root.window_input.get_connections()
	others.map(func(other): root.window_input.disconnect(other.callable))
	root.window_input.connect(spy.notify_all.unbind(1))
	others.map(func(other): root.window_input.connect(other.callable))
	for source in [get_tree().process_frame, get_tree().physics_frame, RenderingServer.frame_post_draw]:
		source.connect(spy.notify_all)
	InputMap.action_get_events("right")[0].changed.connect(spy.look)
	for shutter in shutters():
		await shutter[0].call()
		await hand.tap_key(KEY_D)
		await hand.click(middle(part("Title")) if shows("Title") else EMPTY_PLACE)
		check_equal(game.take().filter(func(got): return got.begins_with("just")), [], "what the game polled")
		await shutter[1].call()
	check(spy.looks > 50, "the spy looked %d times" % spy.looks)
	check_equal(spy.lies, 0, "how often it saw false bindings")


class Spy:
	extends Node

	var truth
	var looks = 0
	var lies = 0

	func notify_all():
		get_tree().root.propagate_notification(NOTIFICATION_APPLICATION_PAUSED)

	func look():
		looks += 1
		lies += int(Listener.bindings_text() != truth)

	func _notification(what):
		if what == NOTIFICATION_APPLICATION_PAUSED:
			look()
