extends "res://tests/focus/focus_case.gd"

const TINT = Color(0.9, 0.5, 0.2, 0.6)
const LOOKS = [
	{effect = ScreenFocusController.EFFECT_SPOTLIGHT},
	{effect = ScreenFocusController.EFFECT_SPOTLIGHT, spotlight_color = TINT, spotlight_softness = 200},
	{effect = ScreenFocusController.EFFECT_SPOTLIGHT, spotlight_desaturation = 0.8, intensity = 0.7},
	{effect = ScreenFocusController.EFFECT_CROSSHAIR, crosshair_glow = 200, crosshair_color = TINT},
	{effect = ScreenFocusController.EFFECT_BLUR, blur_strength = 60},
	{
		effect = ScreenFocusController.EFFECT_WIPE,
		intensity = 0.7,
		wipe_softness = 200,
		wipe_border = 60,
		wipe_border_color = TINT
	},
	{effect = ScreenFocusController.EFFECT_WIPE, intensity = 0.5, wipe_shape = ScreenFocusController.WIPE_FADE},
	{
		effect = ScreenFocusController.EFFECT_WIPE,
		intensity = 0.5,
		wipe_shape = ScreenFocusController.WIPE_LINE,
		wipe_color = TINT
	},
	{
		effect = ScreenFocusController.EFFECT_WIPE,
		intensity = 0.5,
		wipe_shape = ScreenFocusController.WIPE_GRADIENT,
		wipe_softness = 200,
		wipe_color = Color.TEAL
	},
	{effect = ScreenFocusController.EFFECT_MARKER, marker_size = 600, intensity = 0.6},
]


func before():
	if is_mobile_before_4_6():
		skip("before Godot 4.6, Mobile's HDR 2D has 10 bits of colour and 2 of alpha")


func test_every_effect_looks_the_same_with_hdr_2d():
	var screens = [false, true].map(func(hdr): return add_screen(Vector2i(96, 54), {use_hdr_2d = hdr}))
	for screen in screens:
		for index in 4:
			var color = [Color(0.8, 0.8, 0.8), Color(0.1, 0.1, 0.2), Color.WHITE, Color(0.2, 0.6, 0.3)][index]
			add_panel(screen, Rect2(index * 24, 0, 24, 54), color)
	for look in LOOKS:
		var controllers = screens.map(func(screen): return add_focus(screen, look))
		var plain = await capture(screens[0])
		var hdr = screens[1].get_texture().get_image()
		var worst = 0.0
		for index in 96 * 18:
			var at = Vector2i(index % 96, index / 96 * 3)
			var color = hdr.get_pixelv(at) if renderer() == "gl_compatibility" else hdr.get_pixelv(at).linear_to_srgb()
			for channel in 3:
				worst = maxf(worst, absf(color[channel] - plain.get_pixelv(at)[channel]))
		check_between(worst, 0.0, 0.02, "the largest difference for %s" % look)
		for controller in controllers:
			controller.free()


func test_a_shade_leaves_a_transparent_viewport_transparent():
	var screen = add_screen(Vector2i(96, 54), {use_hdr_2d = true, transparent_bg = true})
	add_focus(screen, {effect = ScreenFocusController.EFFECT_SPOTLIGHT})
	var image = await capture(screen)
	check_near(Vector2(image.get_pixel(48, 27).a, image.get_pixel(2, 2).a), Vector2(0, 0.7), 0.01, "the alphas")
