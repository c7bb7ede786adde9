extends "stage.gd"
## A transparent viewport: opaque on the left, half clear in the middle, and clear on the right.

const CLEAR = Rect2i(140, 0, 52, 108)


func before():
	super()
	screen.transparent_bg = true
	backdrop.size = Vector2(64, 108)
	add_patch(Rect2(64, 0, 64, 108), Color(GREY, 0.5))


## Before Godot 4.6, Mobile's HDR 2D has 2 bits of alpha.
func _hdr_modes():
	return [false] if is_mobile_before_4_6() else [false, true]


func _has_no_light(image):
	return [0, 1, 2, 3].all(func(channel): return mean(levels(image.get_region(CLEAR), channel)) == 0.0)


func test_the_film_keeps_the_alpha_through_every_stock_and_event():
	var alpha = levels(await clean_picture(), 3)
	for title in ["8mm", "silent_era", "worn_print"]:
		film.stock = FilmStock.built_in(title)
		film.stock.weave_strength = 0.0
		film.stock.softness_strength = 0.0
		film.stock.dust_size = 40.0
		var image = await picture_of_frame(40)
		check(levels(image, 3) == alpha, "%s changes the alpha" % title)
		check(_has_no_light(image), "%s lights the clear part" % title)
		check(deviation(levels(image.get_region(Rect2i(20, 40, 20, 20)))) > 1.0, "%s has no grain" % title)
	film.burn_times = [10.0]
	film.film_time = 12.02
	for blend in BLENDS:
		film.blend = blend
		var image = await picture()
		check(levels(image, 3) == alpha and _has_no_light(image), "a burn shows on the clear part")
		check(image.get_pixel(32, 54).r > 0.9, "there is no burn")


func test_a_half_clear_part_is_toned_as_an_opaque_one_is():
	film.stock = only({tone_fade = 1.0, tone_sepia = 1.0, tone_push = 1.0})
	for hdr in _hdr_modes():
		screen.use_hdr_2d = hdr
		var image = await picture()
		check_near(image.get_pixel(96, 54), image.get_pixel(32, 54) * 0.5, 0.015, "with hdr_2d %s, its colour" % hdr)


func test_light_dust_shows_on_the_picture_alone():
	film.stock = only({dust_light_strength = 1.0, dust_density = 12.0, dust_size = 40.0})
	var specks = 0
	for frame in 4:
		var image = await picture_of_frame(frame)
		specks += marked(image.get_region(Rect2i(0, 0, 64, 108)), 128, 30).size()
		check(_has_no_light(image), "dust shows on the clear part")
	check(specks > 4, "there is no dust")


func test_the_alpha_weaves_with_the_picture():
	screen.size = Vector2i(64, 540)
	backdrop.size = Vector2(64, 40)
	backdrop.color = Color.WHITE
	film.stock = only({weave_strength = 1.0, softness_strength = 1.0})
	var image = await picture_of_frame(7)
	check(levels(image, 3) == levels(image, 0), "white differs from its alpha")
	check(levels(image, 3) != levels(await clean_picture(), 3), "nothing has moved")


func test_a_copy_of_the_shader_keeps_the_alpha_too():
	var alpha = levels(await clean_picture(), 3)
	film.stock = only({halation_strength = 1.0, tone_fade = 1.0})
	film.shader_override = load("res://addons/limelight/shaders/film_halation.gdshader")
	check(levels(await picture(), 3) == alpha, "the alpha changed")


func test_a_blur_spreads_the_alpha_and_a_desaturation_keeps_it():
	film.hide()
	backdrop.color = Color.RED
	var focus = add(ScreenFocusController.new(), {target = add(Node2D.new(), {}, screen)}, screen)
	for hdr in _hdr_modes():
		screen.use_hdr_2d = hdr
		focus.effect = ScreenFocusController.EFFECT_BLUR
		focus.blur_strength = 30.0
		var image = await capture(screen, 2)
		check_near(image.get_pixel(180, 90), Color(0, 0, 0, 0), 0.01, "the clear part under a blur")
		check_near(image.get_pixel(96, 90).a, 0.5, 0.02, "the half clear part's alpha under a blur")
		check_between(image.get_pixel(129, 90).a, 0.05, 0.3, "the alpha beside its edge")
		focus.effect = ScreenFocusController.EFFECT_SPOTLIGHT
		focus.spotlight_desaturation = 1.0
		focus.spotlight_color = Color(0, 0, 0, 0)
		image = await capture(screen, 2)
		check_near(image.get_pixel(180, 90), Color(0, 0, 0, 0), 0.01, "the clear part under a desaturation")
		check_near(image.get_pixel(96, 90).a, 0.5, 0.01, "the half clear part's alpha under a desaturation")
		check(image.get_pixel(50, 90).s < 0.02 and image.get_pixel(50, 90).a == 1.0, "the red is not drained")
