extends "res://tests/focus/focus_case.gd"
## The base of the tests of ScreenFocusMarker. Icons are blue squares of 10 px, on black.

const WHOLE = Rect2i(0, 0, 320, 180)

var screen
var icon = flat_texture(Vector2i(8, 8), Color.WHITE)


func before():
	screen = add_screen(WHOLE.size)
	add_backdrop(screen)


func mark(parent, properties = {}):
	return add(ScreenFocusMarker.new(), properties.merged({icon = icon, size = 10, color = Color.BLUE}), parent)


## On a new Node2D or Node3D.
func mark_at(place, properties = {}, parent = screen):
	return mark(add(Node2D.new() if place is Vector2 else Node3D.new(), {position = place}, parent), properties)


func marked(viewport = screen):
	return bright_box(await capture(viewport), 2)


## Once sliding and fading are over.
func settled():
	await get_tree().create_timer(0.6).timeout
	return await capture(screen, 2)
