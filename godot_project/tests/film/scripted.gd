extends RefCounted
## Resources that call `act` whenever the engine lets their scripts run.


class Stock:
	extends FilmStock
	var act

	func _init(action = null):
		act = action

	func _notification(what):
		if what == NOTIFICATION_PREDELETE and act:
			act.call()


class UserShader:
	extends Shader
	var act

	func _init(action = null):
		act = action
		code = "shader_type canvas_item; void fragment() { COLOR = vec4(0.5); }"

	func _notification(what):
		if what == NOTIFICATION_PREDELETE and act:
			act.call()


class Flat:
	extends Texture2D
	var act

	func _init(action = null):
		act = action

	func _notification(what):
		if what == NOTIFICATION_PREDELETE and act:
			act.call()

	func _get_width():
		act.call()
		return 16

	func _get_height():
		return 4


class Cube:
	extends Texture3D
	var act

	func _init(action = null):
		act = action

	func _notification(what):
		if what == NOTIFICATION_PREDELETE and act:
			act.call()

	func _get_depth():
		act.call()
		return 2

	func _get_data() -> Array[Image]:
		act.call()
		return [Image.create_empty(2, 2, false, Image.FORMAT_RGB8), null]
