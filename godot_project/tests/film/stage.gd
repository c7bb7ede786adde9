extends "res://tests/support/test_case.gd"
## A grey screen under a stopped film, and ways to measure it. Levels are from 0 to 255.

const MULTIPLY = FilmGrainRect.BLEND_MULTIPLY
const BLENDS = [FilmGrainRect.BLEND_FULL, MULTIPLY]
const GREY = Color8(128, 128, 128)

var screen
var backdrop
var film


func before():
	screen = add_screen(Vector2i(192, 108), {disable_3d = true})
	backdrop = add(ColorRect.new(), {color = GREY, size = Vector2(4096, 4096)}, screen)
	film = add(FilmGrainRect.new(), {playing = false, limit_flashes = false}, screen)


## A stock with these values, and with every other part off.
func only(values = {}):
	var stock = FilmStock.new()
	for part in ["grain", "flicker", "scratch", "blotch", "dust_dark"]:
		stock.set(part + "_strength", 0.0)
	for property in values:
		if not property in stock:
			failures.append("FilmStock has no " + property)
		stock.set(property, values[property])
	return stock


func picture():
	return await capture(screen)


func picture_of_frame(number):
	film.film_time = number / film.stock.frame_rate
	return await picture()


func clean_picture():
	film.hide()
	var image = await picture()
	film.show()
	return image


func add_patch(rect, color):
	return add(ColorRect.new(), {color = color, position = rect.position, size = rect.size}, backdrop)


## Smooth colours from dark to bright, and a lamp.
func add_scenery():
	var gradient = Gradient.new()
	gradient.colors = [Color(0.1, 0.15, 0.35), Color(1.0, 0.85, 0.6)]
	gradient.add_point(0.5, Color(0.8, 0.35, 0.4))
	var sky = GradientTexture2D.new()
	sky.gradient = gradient
	sky.fill_to = Vector2(1.0, 0.6)
	add(TextureRect.new(), {texture = sky, size = screen.size}, backdrop)
	add_patch(Rect2(40, 30, 24, 24), Color.WHITE)


## One channel of each pixel, row by row.
func levels(image, channel = 0):
	var copy = image.duplicate()
	copy.convert(Image.FORMAT_RGBA8)
	var bytes = copy.get_data()
	var values = PackedFloat32Array()
	values.resize(bytes.size() / 4)
	for index in values.size():
		values[index] = bytes[index * 4 + channel]
	return values


func mean(values):
	var sum = 0.0
	for value in values:
		sum += value
	return sum / values.size()


func deviation(values):
	return sqrt(covariance(values, values))


## Of `first` with `second` moved by `shift` places.
func covariance(first, second, shift = 0):
	var first_mean = mean(first)
	var second_mean = mean(second)
	var sum = 0.0
	for index in first.size() - shift:
		sum += (first[index] - first_mean) * (second[index + shift] - second_mean)
	return sum / (first.size() - shift)


func correlation(first, second, shift = 0):
	return covariance(first, second, shift) / (deviation(first) * deviation(second))


func same(first, second):
	return first.get_data() == second.get_data()


## The root mean square of two pictures' difference, in levels of red, green and blue.
func difference(first, second):
	return first.compute_image_metrics(second, false).root_mean_squared * sqrt(4.0 / 3.0)


## The pixels that differ from `level` by more than `margin`.
func marked(image, level = 128, margin = 0, channel = 0):
	var values = levels(image, channel)
	var points = []
	for index in values.size():
		if absf(values[index] - level) > margin:
			points.append(Vector2(index % image.get_width(), index / image.get_width()))
	return points


func bounds(points):
	var box = Rect2(points[0], Vector2.ZERO) if points else Rect2()
	for point in points:
		box = box.expand(point)
	return box
