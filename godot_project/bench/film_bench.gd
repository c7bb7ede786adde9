extends "res://bench/benchmark.gd"
## Film over a still picture at 1920x1080.

const ARTICLE_SHADER: Shader = preload("film_article.gdshader")
const SCREEN_READ_SHADER: Shader = preload("film_screen_read.gdshader")
const SIZE := Vector2i(1920, 1080)
const IDLE_FILMS: int = 500
const NO_EFFECT: String = "No effect"
const SCREEN_READ: String = "Screen read"
const ARTICLE: String = "The article's way"

var _damage: ImageTexture = _noise(Vector2i(1024, 1024))


func run() -> void:
	var screen: SubViewport = add_screen(SIZE)
	screen.disable_3d = true
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await _warm_up(screen)
	screen.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var picture := TextureRect.new()
	picture.texture = _noise(SIZE)
	screen.add_child(picture)

	var times: Dictionary[String, float] = await measure(screen, _cases(), 20.0)
	var rows: Array[Array] = []
	for title: String in times:
		var time: float = times[title]
		var added: float = (time - times[NO_EFFECT]) / (times[ARTICLE] - times[NO_EFFECT])
		rows.append([title, time, time / times[NO_EFFECT], time / times[SCREEN_READ], added])
	print_rows("Film", ["", "ms", "÷ " + NO_EFFECT, "÷ " + SCREEN_READ, "Added ÷ the article's added"], rows)
	print_table("Film stocks", await measure(screen, _stock_cases(), 30.0), [SCREEN_READ, ARTICLE])
	print_table("Film stocks among other items", await measure(screen, _crowded_cases(), 30.0), [SCREEN_READ])
	await _time_holding(screen)
	screen.render_target_update_mode = SubViewport.UPDATE_DISABLED
	await _time_survey(screen)
	await _time_idling(screen)


func _cases() -> Dictionary[String, Callable]:
	var blank := FilmStock.new()
	for part: String in ["grain", "flicker", "scratch", "blotch", "dust_dark"]:
		blank.set(part + "_strength", 0.0)
	return {
		NO_EFFECT: func() -> Node: return Node.new(),
		SCREEN_READ: _overlay.bind(SCREEN_READ_SHADER),
		ARTICLE: _overlay.bind(ARTICLE_SHADER),
		"Multiply, default stock": _film.bind(FilmGrainRect.BLEND_MULTIPLY, FilmStock.new()),
		"Full, default stock": _film.bind(FilmGrainRect.BLEND_FULL, FilmStock.new()),
		"Full, every part at zero": _film.bind(FilmGrainRect.BLEND_FULL, blank),
	}


func _stock_cases() -> Dictionary[String, Callable]:
	var cases: Dictionary[String, Callable] = {
		SCREEN_READ: _overlay.bind(SCREEN_READ_SHADER), ARTICLE: _overlay.bind(ARTICLE_SHADER)
	}
	for title: String in FilmStock.get_built_in_names():
		cases[title] = _film.bind(FilmGrainRect.BLEND_FULL, FilmStock.built_in(title))
	cases["super_8, from the screen's mipmaps"] = func() -> Node:
		var film: FilmGrainRect = _film(FilmGrainRect.BLEND_FULL, FilmStock.built_in("super_8"))
		film.shader_override = load("res://addons/limelight/shaders/film_halation.gdshader")
		return film
	return cases


## With more nodes in its canvas than the film searches in one frame.
func _crowded_cases() -> Dictionary[String, Callable]:
	var cases: Dictionary[String, Callable] = _stock_cases()
	for title: String in cases:
		cases[title] = _among_items.bind(cases[title])
	return cases


func _among_items(make: Callable) -> Node:
	var layer := CanvasLayer.new()
	for _index: int in 100:
		layer.add_child(Sprite2D.new())
	layer.add_child(make.call())
	return layer


## The mean over a stretch of a game at 60 frames a second, of which film at 18 draws 3 in 10.
func _time_holding(screen: SubViewport) -> void:
	var rows: Array[Array] = []
	for title: String in ["8mm", "super_8"]:
		var film: FilmGrainRect = _film(FilmGrainRect.BLEND_FULL, FilmStock.built_in(title))
		film.playing = false
		screen.add_child(film)
		var times: Array[float] = [INF, INF]
		for turn: int in 6:
			film.hold_frames = turn % 2 == 1
			times[turn % 2] = minf(times[turn % 2], await _time_ten_frames(film))
		rows.append([title, times[0], times[1], times[1] / times[0]])
		film.free()
	print_rows("hold_frames", ["", "Off, ms", "On, ms", "On ÷ off"], rows)


## Among sprites that share a parent, and a shader with an include.
func _time_survey(screen: SubViewport) -> void:
	var material := ShaderMaterial.new()
	material.shader = load("res://bench/film_including.gdshader")
	var rows: Array[Array] = []
	for count: int in [200, 20_000]:
		var world := Node2D.new()
		for _index: int in count:
			var sprite := Sprite2D.new()
			sprite.material = material
			world.add_child(sprite)
		screen.add_child(world)
		var film: FilmGrainRect = _film(FilmGrainRect.BLEND_FULL, FilmStock.new())
		screen.add_child(film)
		var without: float = await microseconds_before_drawing(60)
		film.hold_frames = true
		rows.append([count, (await microseconds_before_drawing(60) - without) / 1000.0])
		film.free()
		world.free()
	print_rows("Finding what stops hold_frames", ["Sprites", "ms a frame"], rows)


## The mean, so that it counts what a film does on only some of its frames.
func _time_idling(screen: SubViewport) -> void:
	var rows: Array[Array] = []
	var states: Dictionary[String, Variant] = {visible = false, intensity = 0.0}
	for property: String in states:
		var without: float = await _microseconds_a_frame()
		var films := Node.new()
		for _index: int in IDLE_FILMS:
			var film := FilmGrainRect.new()
			film.set(property, states[property])
			films.add_child(film)
		screen.add_child(films)
		rows.append(["%s = %s" % [property, states[property]], (await _microseconds_a_frame() - without) / IDLE_FILMS])
		films.free()
	print_rows("An idle film", ["", "µs a frame"], rows)


func _microseconds_a_frame() -> float:
	var least: float = INF
	for _round: int in 10:
		var start: float = now()
		await draw_frames(16)
		least = minf(least, (now() - start) * 1e6 / 16.0)
	return least


func _time_ten_frames(film: FilmGrainRect) -> float:
	# A held frame also ends after 1 / frame_rate of real time, which a slow machine would reach first.
	film.stock.frame_rate = 1.0
	await draw_frames(WARM_UP_FRAMES)
	var start: float = now()
	var first: float = ceilf(film.film_time) + 1.0
	for frame: int in 10:
		film.film_time = first + frame * 0.3
		await _draw_frame()
	_wait_for_gpu()
	return (now() - start) * 100.0


## As a game would behind its loading screen.
func _warm_up(screen: SubViewport) -> void:
	var stocks: Array[FilmStock] = []
	for title: String in FilmStock.get_built_in_names():
		stocks.append(FilmStock.built_in(title))
	for blend: int in [FilmGrainRect.BLEND_FULL, FilmGrainRect.BLEND_MULTIPLY]:
		var film: FilmGrainRect = _film(blend, FilmStock.new())
		film.hide()
		screen.add_child(film)
		await draw_until(film.warm_up(stocks if blend == FilmGrainRect.BLEND_FULL else [film.stock]))
		film.free()


func _film(blend: int, stock: FilmStock) -> Node:
	var film := FilmGrainRect.new()
	film.blend = blend
	film.stock = stock
	return film


func _overlay(shader: Shader) -> Node:
	var material := ShaderMaterial.new()
	material.shader = shader
	material.set_shader_parameter("damage", _damage)
	var overlay := ColorRect.new()
	overlay.material = material
	overlay.size = SIZE
	return overlay


func _noise(size: Vector2i) -> ImageTexture:
	var image: Image = FastNoiseLite.new().get_image(256, 256)
	image.convert(Image.FORMAT_RGBA8)
	image.resize(size.x, size.y)
	return ImageTexture.create_from_image(image)
