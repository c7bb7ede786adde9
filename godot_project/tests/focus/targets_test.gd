extends "res://tests/focus/focus_case.gd"

## An idle node skips frames after this many.
const NAPPING = 13

var screen
var events = []


func runs_in():
	return ["headless", "drawn"]


func before():
	screen = add_screen(Vector2i(200, 100))


func add_watched(target, properties = {}):
	var focus = add_focus(screen, properties.merged({target = target}))
	for event in ["target_lost", "target_left_screen", "target_entered_screen"]:
		focus.connect(event, events.append.bind(event))
	return focus


func test_off_screen_it_clamps_follows_or_fades():
	var marker = add_marker(screen, Vector2(50, 50))
	var material = ShaderMaterial.new()
	var focus = add_watched(marker, {materials = [material]})
	await frames(3)
	check(focus.is_target_on_screen(), "it begins on screen")
	marker.position = Vector2(300, 25)
	check_equal([focus.get_target_uv(), focus.is_target_on_screen()], [Vector2(1, 0.25), false], "clamped")
	focus.off_screen_mode = ScreenFocusController.OFF_SCREEN_FOLLOW
	check_equal(focus.get_target_uv(), Vector2(1.5, 0.25), "followed")
	focus.off_screen_mode = ScreenFocusController.OFF_SCREEN_FADE
	await get_tree().create_timer(0.3).timeout
	await frames(3)
	check_equal(material.get_shader_parameter("intensity"), 0.0, "faded")
	marker.position.x = 10
	await frames(3)
	check(material.get_shader_parameter("intensity") > 0.0, "it fades back in")
	check_equal(events, ["target_left_screen", "target_entered_screen"], "the signals")


func test_behind_the_camera_it_is_on_the_edge_to_turn_towards():
	add_camera_3d(screen, {position = Vector3.ZERO})
	var marker = add_marker_3d(screen, Vector3.ZERO)
	var focus = add_watched(marker)
	for mode in 3:
		focus.off_screen_mode = mode
		for z in [0.0, 1e-9, 0.01, 5.0]:
			for x in [-1.0, 1.0]:
				marker.position = Vector3(x, 0, z)
				check_near(focus.get_target_uv(), Vector2(0.5 + x / 2, 0.5), 0.001, "the UV at %s" % marker.position)
				check(not focus.is_target_on_screen(), "it is off screen")
	marker.position = Vector3.ZERO
	check(focus.get_target_uv().is_finite(), "the UV of the camera's own place is finite")


func test_a_freed_target_holds_its_place():
	var markers = [add_marker(screen, Vector2(50, 25)), add_marker(screen, Vector2(150, 25))]
	var material = ShaderMaterial.new()
	var focus = add_watched(markers[0], {extra_targets = [markers[1], null], materials = [material]})
	await frames(2)
	markers[0].free()
	markers[1].free()
	await frames(4)
	check_equal([focus.target, focus.get_target_uv()], [null, Vector2(0.25, 0.25)], "the target and its UV")
	check_equal(material.get_shader_parameter("targets")[1], Vector2(0.75, 0.25), "the extra target")
	check_equal(events, ["target_lost", "target_lost"], "the signals")


func test_a_controller_that_has_long_shown_nothing_misses_nothing():
	var marker = add_marker(screen, Vector2(10, 50))
	var focus = add_focus(screen, {target = marker, intensity = 0.0})
	await frames(NAPPING)
	var note = func(): events.append("left")
	focus.target_left_screen.connect(note)
	marker.position.x = 300
	await frames(3)
	check_equal(events, ["left"], "the signals")
	focus.target_left_screen.disconnect(note)
	await frames(NAPPING)
	for frame in 6:
		marker.position.x = 150 - 10 * frame
		await frames()
	marker.free()
	await frames()
	check_equal(focus.get_target_uv(), Vector2(0.5, 0.5), "the last place of a freed target")
	focus.target = add_marker(screen, Vector2(20, 20))
	await frames(NAPPING)
	var material = ShaderMaterial.new()
	focus.materials.append(material)
	await frames(2)
	check_equal(material.get_shader_parameter("target"), Vector2(0.1, 0.2), "what a new material is fed")


func test_smoothing_lags_and_arrives():
	var marker = add_marker(screen, Vector2.ZERO)
	var focus = add_watched(marker, {smoothing = 1.0})
	await frames(2)
	marker.position.x = 200
	await frames(3)
	check_between(focus.get_target_uv().x, 0.0001, 0.9, "the lagging UV")
	focus.smoothing = 0.005
	await get_tree().create_timer(0.1).timeout
	await frames(3)
	check_near(focus.get_target_uv().x, 1.0, 0.001, "the settled UV")


func test_a_target_without_a_place_warns_once():
	var focus = add_watched(add(Node.new()))
	await frames(4)
	check_logged("has no position")
	check_equal([focus.get_setup_warnings().size(), focus.get_target_uv()], [1, Vector2(0.5, 0.5)], "the state")
	focus.target = add_marker(screen, Vector2.ZERO)
	check_equal(focus.get_setup_warnings().size(), 0, "the warnings after the fix")


func test_a_script_may_have_its_own_ready_and_process():
	var material = ShaderMaterial.new()
	var focus = add(Extended.new(), {target = add_marker(screen, Vector2(20, 20)), materials = [material]}, screen)
	await frames(3)
	check_equal(focus.calls, ["ready", "process"], "the script's calls")
	check_equal(material.get_shader_parameter("target"), Vector2(0.1, 0.2), "the fed target")


func test_a_saved_scene_has_only_what_was_set():
	var level = add(Node2D.new(), {}, screen)
	var marker = add_marker(level, Vector2(20, 20))
	var focus = add_focus(level, {target = marker, extra_targets = [marker], block_input = true})
	marker.owner = level
	focus.owner = level
	await frames(3)
	var packed = PackedScene.new()
	packed.pack(level)
	var state = packed.get_state()
	var saved = range(state.get_node_property_count(2)).map(
		func(index): return str(state.get_node_property_name(2, index))
	)
	check_equal([state.get_node_count(), saved], [3, ["target", "extra_targets", "block_input"]], "what is saved")
	var copy = add(packed.instantiate(), {}, screen)
	check_equal(
		[copy.get_child(1).target, copy.get_child(1).extra_targets[0]],
		[copy.get_child(0), copy.get_child(0)],
		"targets"
	)


class Extended:
	extends ScreenFocusController

	var calls = []

	func _ready():
		calls.append("ready")

	func _process(_delta):
		calls.append("process")
		set_process(false)
