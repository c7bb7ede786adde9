extends "res://tests/editor/editor_case.gd"
## Setting a tour up in the editor.

const FAR_AWAY = Vector2(3000, -2000)


func open_tour(step_properties = {}):
	var root = board()
	put(Button.new(), "Shop", root)
	var tour = put(ScreenFocusTour.new(), "Tour", root, {shade_color = Color.MAGENTA, remember_as = "editor test"})
	put(ScreenFocusStep.new(), "Step", tour, step_properties)
	await open(save(root, "board"))
	return scene.get_node("Tour")


func suggestions(property):
	var menu = find_all("OptionButton", field(property))[0]
	return range(menu.item_count).map(menu.get_item_text)


func test_add_step_adds_a_saved_and_selected_step_that_can_be_undone():
	var tour = await open_tour()
	await select(tour)
	await click(inspector_button("Add Step"))
	var selected = editor.get_selection().get_selected_nodes()
	check_equal([tour.get_child_count(), selected], [2, [tour.get_child(-1)]], "the steps and the selection")
	check_equal(tour.get_child(-1).owner, scene, "the new step's owner")
	history().undo()
	check_equal(tour.get_child_count(), 1, "the steps after undo")


func test_forget_lets_the_tour_show_again():
	var memory = ConfigFile.new()
	memory.set_value("completed", "editor test", true)
	memory.save("user://limelight_tours.cfg")
	var tour = await open_tour()
	check(tour.is_remembered(), "it is not remembered at first")
	await select(tour)
	await click(inspector_button("Forget"))
	check(not tour.is_remembered(), "it is still remembered")


func test_the_signal_and_the_action_have_drop_downs():
	ProjectSettings.set_setting("input/dash", {deadzone = 0.2, events = []})
	var step = (await open_tour()).get_child(0)
	await select(step)
	step.target = scene.get_node("Shop")
	await until(func(): return "pressed" in suggestions("advance_signal"), "the target's signals")
	check("dash" in suggestions("advance_action").slice(0, 2), "the game's action doesn't come first")
	ProjectSettings.set_setting("input/dash", null)


func test_undoing_a_target_brings_the_path_back():
	var step = (await open_tour({target_path = ^"../../Later"})).get_child(0)
	await select(step)
	field("target").emit_changed("target", scene.get_node("Shop"))
	await frames(2)
	check_equal([step.target, step.target_path], [scene.get_node("Shop"), ^""], "the two with a target")
	history().undo()
	check_equal([step.target, step.target_path], [null, ^"../../Later"], "the two after undo")


func test_the_preview_stays_while_a_node_is_dragged_to_the_steps_inspector():
	var step = (await open_tour({title = "Title"})).get_child(0)
	await select(step)
	# The Scene dock selects the node without telling the inspector.
	editor.get_selection().set_block_signals(true)
	editor.get_selection().clear()
	editor.get_selection().add_node(scene.get_node("Shop"))
	await frames(4)
	editor.get_selection().set_block_signals(false)
	var card = scene.get_node("Tour").find_child("Card", true, false)
	check(card != null and card.is_visible_in_tree(), "the preview has gone")
	await select(scene.get_node("Shop"))
	await until(func(): return not is_instance_valid(card) or not card.is_visible_in_tree(), "the preview went")


func test_the_preview_follows_a_target_anywhere_in_the_level():
	var step = (await open_tour({title = "Title"})).get_child(0)
	step.target = scene.get_node("Marker")
	step.target.position = FAR_AWAY
	await select(step)
	await frames(4)
	var card = scene.get_node("Tour").find_child("Card", true, false)
	var area = card.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, card.size)
	check(area.grow(150).has_point(FAR_AWAY), "the card is at %s" % area)
	check_equal(canvas_color(Vector2(395, 5)), Color.WHITE, "the board")
	await until_idle("an idle editor")
