extends "res://tests/focus/focus_case.gd"
## The user's code, run by what the controller reads and moves. It may use the controller, or free it.

var screen
var focus
var calls = 0


func runs_in():
	return ["headless", "drawn"]


func before():
	screen = add_screen(Vector2i(96, 54))


func use_controller():
	if is_instance_valid(focus):
		calls += 1
		focus.get_target_rect()
		focus.get_setup_warnings()
		focus.offset += Vector2.ONE


func free_controller():
	if is_instance_valid(focus):
		calls += 1
		# A debug engine refuses to free an object in the middle of a call, but not its parent.
		focus.get_parent().free()


## `set_up` gives the controller something that calls its argument.
func check_survives(set_up, what, actions = [use_controller, free_controller]):
	for action in actions:
		calls = 0
		var stage = add(Node2D.new(), {}, screen)
		focus = add_focus(add(Node.new(), {}, screen))
		await set_up.call(action, stage)
		await frames(3)
		check(calls > 0, "%s never ran %s" % [what, action.get_method()])
		if is_instance_valid(focus):
			focus.free()
		stage.free()


func test_scripted_textures():
	var uses = {
		wipe_mask = {effect = ScreenFocusController.EFFECT_WIPE, wipe_shape = ScreenFocusController.WIPE_MASK},
		wipe_gradient = {effect = ScreenFocusController.EFFECT_WIPE, wipe_shape = ScreenFocusController.WIPE_GRADIENT},
		marker_texture = {effect = ScreenFocusController.EFFECT_MARKER},
		marker_arrow_texture = {effect = ScreenFocusController.EFFECT_MARKER},
	}
	for property in uses:
		var set_up = func(action, _stage):
			for setting in uses[property]:
				focus.set(setting, uses[property][setting])
			focus.set(property, Scripted.new(flat_texture(Vector2i(8, 8), Color.WHITE), action))
		await check_survives(set_up, property)
	# With no renderer, a texture may have no pixels to give.
	excuse_logged("is used")


func test_a_sprite_with_a_scripted_texture():
	var set_up = func(action, stage):
		var texture = Scripted.new(flat_texture(Vector2i(8, 8), Color.WHITE), func(): pass)
		focus.target = add(Sprite2D.new(), {texture = texture, visible = false}, stage)
		await frames()
		texture.action = action
		focus.use_drawn_bounds = true
	await check_survives(set_up, "the texture")


func test_a_resource_that_goes_when_it_is_replaced():
	var set_up = func(action, _stage):
		focus.wipe_mask = Farewell.new(action)
		focus.wipe_mask = null
	await check_survives(set_up, "the old texture")


func test_a_resource_that_goes_with_the_controller():
	focus = add_focus(screen, {wipe_mask = Farewell.new(use_controller)})
	focus.free()
	check_equal(calls, 1, "the number of calls")


func test_a_callouts_handlers():
	for source in ["item_rect_changed", "callout_side_changed"]:
		var set_up = func(action, stage):
			focus.callout = add(Control.new(), {size = Vector2(10, 10)}, stage)
			var is_own = source == "callout_side_changed"
			(focus if is_own else focus.callout).connect(source, action)
		await check_survives(set_up, source, [use_controller] + ([free_controller] if source == "item_rect_changed" else []))


func test_a_scroll_bars_handlers():
	var set_up = func(action, stage):
		var list = add(ScrollContainer.new(), {size = Vector2(40, 40)}, stage)
		var page = add(Control.new(), {custom_minimum_size = Vector2(20, 400)}, list)
		list.get_v_scroll_bar().value_changed.connect(action.unbind(1))
		focus.target = add_panel(page, Rect2(0, 300, 10, 10))
		focus.scroll_into_view = true
	await check_survives(set_up, "scrolling")


class Scripted:
	extends Texture2D

	var source
	var action

	func _init(texture, callable):
		source = texture
		action = callable

	func _get_rid():
		action.call()
		return source.get_rid()

	func _get_width():
		action.call()
		return 8

	func _get_height():
		return 8


class Farewell:
	extends ImageTexture

	var action

	func _init(callable):
		action = callable

	func _notification(what):
		if what == NOTIFICATION_PREDELETE:
			action.call()
