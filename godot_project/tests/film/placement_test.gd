extends "stage.gd"
## Where the film draws, and what it leaves alone.

const SEPIA = {tone_sepia = 1.0}
const OVERRIDE = """shader_type canvas_item;
uniform float vignette_strength;
void fragment() { COLOR = vec4(vignette_strength, 0.0, 1.0, 1.0); }"""


func _covered():
	return bounds(marked(await picture())).grow_individual(0, 0, 1, 1)


func test_fills_the_screen_as_it_resizes():
	film.stock = only(SEPIA)
	for size in [Vector2i(192, 108), Vector2i(60, 200)]:
		screen.size = size
		check_equal(await _covered(), Rect2(Vector2.ZERO, size), "the area")


func test_affects_only_its_rectangle_and_is_clipped():
	var parent = add(Control.new(), {position = Vector2(30, 20), size = Vector2(100, 60)}, screen)
	film.reparent(parent, false)
	film.stock = FilmStock.built_in("worn_print")
	film.stock.blotch_size = 600.0
	film.stock.blotch_chance = 1.0
	for blend in BLENDS:
		film.blend = blend
		film.offset_right = 0.0
		parent.clip_contents = false
		for frame in 3:
			film.film_time = frame + 2.0
			check_equal(await _covered(), parent.get_rect(), "the area")
		film.offset_right = 40.0
		parent.clip_contents = true
		check_equal(await _covered(), parent.get_rect(), "the clipped area")


func test_fills_the_screen_under_a_node_2d_with_a_moving_camera():
	var world = add(Node2D.new(), {position = Vector2(700, 300), rotation = 0.4}, screen)
	add(Camera2D.new(), {position = Vector2(1000, 1000), zoom = Vector2(2, 2)}, screen)
	film.reparent(world, false)
	film.stock = only(SEPIA)
	await frames()
	check_equal(marked(await picture()).size(), 192 * 108, "the number of toned pixels")


func test_a_full_rect_under_a_plain_node_stays_with_the_camera_and_a_smaller_one_in_the_world():
	add(Camera2D.new(), {position = Vector2(1000, 1000), zoom = Vector2(2, 2)}, screen)
	film.reparent(add(Node.new(), {}, screen), false)
	film.stock = only(SEPIA)
	await frames()
	check_equal(marked(await picture()).size(), 192 * 108, "the number of toned pixels")
	film.offset_right = -20.0
	await frames()
	check_equal(marked(await picture()).size(), 0, "the number with a smaller film")


func test_covers_a_3d_game_and_leaves_later_nodes_clean():
	backdrop.hide()
	screen.disable_3d = false
	var environment = Environment.new()
	environment.background_mode = Environment.BG_COLOR
	environment.background_color = Color.GREEN
	add(Camera3D.new(), {environment = environment}, screen)
	film.reparent(add(CanvasLayer.new(), {}, screen), false)
	film.stock = only({tone_monochrome = 1.0})
	add(ColorRect.new(), {color = Color.RED, size = Vector2(20, 20)}, film)
	var image = await picture()
	check_near(image.get_pixel(96, 54), Color(0.715, 0.715, 0.715), 0.03, "the game")
	check_equal(image.get_pixel(10, 10), Color.RED, "the film's child")


func test_multiply_keeps_transparency():
	screen.transparent_bg = true
	backdrop.size = Vector2(64, 108)
	add_patch(Rect2(64, 0, 64, 108), Color(1, 1, 1, 0.67))
	var clean = await clean_picture()
	film.blend = MULTIPLY
	film.stock = FilmStock.built_in("silent_era")
	for frame in [20, 60]:
		var image = await picture_of_frame(frame)
		check(levels(image, 3) == levels(clean, 3), "alpha changed")
		check(difference(image, clean) > 5.0, "the film does not show")
		check_equal(mean(levels(image.get_region(Rect2i(128, 0, 64, 108)))), 0.0, "the light on the clear part")


func test_shows_in_a_tiny_viewport():
	screen.size = Vector2i(32, 18)
	var values = levels(await picture())
	check_near(mean(values), 126.0, 8.0, "the mean")
	check(deviation(values) > 1.0, "there is no grain")


func test_shows_inside_a_projected_viewport():
	backdrop.color = Color.GREEN
	film.stock = only({tone_monochrome = 1.0, flicker_strength = 0.6, flicker_rate = 18.0, flicker_chance = 1.0})
	var room = add_screen(Vector2i(96, 64), {positional_shadow_atlas_size = 256})
	var dark = Environment.new()
	dark.background_mode = Environment.BG_COLOR
	add(Camera3D.new(), {position = Vector3(0, 0, 3), environment = dark}, room)
	add(MeshInstance3D.new(), {mesh = QuadMesh.new(), scale = Vector3(9, 9, 9)}, room)
	add(ProjectorSpotLight.new(), {position = Vector3(0, 0, 3), source_viewport = screen, light_energy = 3.0}, room)
	var seen = {}
	for frame in 5:
		film.film_time = frame / 18.0
		var on_wall = (await capture(room, 3)).get_pixel(48, 32)
		check(on_wall.s < 0.1 and on_wall.v > 0.05, "the wall is %s" % on_wall)
		seen[(await picture()).get_pixel(96, 54).r] = on_wall.r
	check(seen[seen.keys().max()] > seen[seen.keys().min()] + 0.05, "the wall does not follow the flicker: %s" % seen)


func test_an_override_gets_the_uniforms():
	film.stock = only({vignette_strength = 1.0})
	var built_in = await picture()
	film.shader_override = Make.shader(OVERRIDE)
	check_equal((await picture()).get_pixel(5, 5), Color.MAGENTA, "the override's colour")
	film.shader_override = Make.shader("shader_type spatial;")
	check(same(await picture(), built_in), "an unusable override is not ignored")
	check_logged("shader_override is ignored")


func test_the_shipped_shaders_work_as_overrides():
	add_scenery()
	film.stock = FilmStock.built_in("super_8")
	for file in ["film_halation", "film_multiply", "film_full"]:
		film.blend = MULTIPLY if file == "film_multiply" else FilmGrainRect.BLEND_FULL
		film.stock.halation_strength = 0.0 if file == "film_full" else 0.55
		film.shader_override = null
		var built_in = await picture()
		film.shader_override = load("res://addons/limelight/shaders/%s.gdshader" % file)
		# An override's halation is blurred by the screen's mipmaps, and the node's own is not.
		var allowed = 0.5 if file == "film_halation" else 0.0
		check_between((await picture()).compute_image_metrics(built_in, false).mean, 0.0, allowed, "the error of " + file)


func test_a_script_with_its_own_callbacks_still_draws():
	var script = GDScript.new()
	script.source_code = """extends FilmGrainRect
var calls: Dictionary = {}
func _ready() -> void: calls.ready = true
func _process(_delta: float) -> void: calls.process = true
"""
	script.reload()
	film.free()
	film = add(script.new(), {stock = only(SEPIA)}, screen)
	await frames(2)
	check_equal(marked(await picture()).size(), 192 * 108, "the number of toned pixels")
	check(film.calls.size() == 2 and film.film_time > 0.0, "the script or the film did not run")


func test_parts_at_zero_draw_nothing():
	film.hide()
	await frames(2)
	var clean = canvas_draw_calls(screen)
	film.show()
	for case in [[only(), 0], [only({grain_strength = 0.02}), 1]]:
		film.stock = case[0]
		await frames(2)
		var calls = canvas_draw_calls(screen)
		check_equal(calls - clean, case[1], "the number of added draw calls")


func test_further_nodes_share_the_mask():
	await frames(2)
	var memory = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED)
	for index in 4:
		add(FilmGrainRect.new(), {}, screen)
	await frames(2)
	var added = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED) - memory
	check(memory > 3e6 and added < 3e6, "textures took %d bytes, and then %d more" % [memory, added])


func test_in_a_mask_or_a_group_it_multiplies_and_says_so():
	backdrop.color = Color.BLUE
	for host in ["CanvasGroup", CanvasItem.CLIP_CHILDREN_AND_DRAW, CanvasItem.CLIP_CHILDREN_ONLY]:
		var top = add(CanvasGroup.new() if host is String else Node2D.new(), {}, screen)
		var panel = add(ColorRect.new(), {size = Vector2(96, 108), clip_children = 0 if host is String else host}, top)
		add(ColorRect.new(), {size = Vector2(96, 108), color = GREY}, panel)
		film.reparent(panel, false)
		film.stock = only({tone_warmth = 1.0, grain_strength = 0.01, halation_strength = 0.5})
		for blend in BLENDS:
			film.blend = blend
			var image = await picture()
			check_near(image.get_pixel(48, 54), Color8(125, 117, 101), 0.04, "the panel under %s" % [host])
			check_equal(image.get_pixel(150, 54), Color.BLUE, "the picture beside it")
			check_equal("SubViewport" in "".join(film.get_setup_warnings()), blend != MULTIPLY, "whether it warns")
		film.blend = FilmGrainRect.BLEND_FULL
		film.z_index = 1
		check(film.get_setup_warnings().is_empty(), "a film on another z index counts as in the group")
		film.z_index = 0
		top.hide()


func test_films_share_a_users_mask_also_through_blended_stocks():
	film.stock.damage_mask = ImageTexture.create_from_image(Image.create_empty(8, 8, false, Image.FORMAT_RGB8))
	await frames(2)
	var memory = Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED)
	for index in 4:
		add(FilmGrainRect.new(), {stock = film.stock.blend(FilmStock.new(), 0.1 * index)}, screen)
	await frames(2)
	check_between(Performance.get_monitor(Performance.RENDER_TEXTURE_MEM_USED) - memory, -INF, 3e6, "the added bytes")


func test_gate_aspect_crops_the_picture_between_black_bars():
	for case in [
		[4.0 / 3.0, 1.0, Rect2(24, 0, 144, 108)],
		[4.0, 1.0, Rect2(0, 30, 192, 48)],
		[1.0, 0.5, Rect2(21, 0, 150, 108)],
	]:
		for blend in BLENDS:
			film.blend = blend
			film.intensity = case[1]
			film.stock = only({gate_aspect = case[0], vignette_strength = 0.6})
			var image = await picture()
			check_equal(bounds(marked(image, 0)).grow_individual(0, 0, 1, 1), case[2], "the picture")
			check(image.get_pixelv(case[2].position).r < 0.4, "the vignette does not follow the gate")
