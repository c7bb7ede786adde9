extends RefCounted
## The small resources that many tests need.


static func shader(code):
	var made = Shader.new()
	made.code = code
	return made


static func material(code):
	var made = ShaderMaterial.new()
	made.shader = shader(code)
	return made


static func filled_image(color, size = Vector2i(16, 8)):
	var image = Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	image.fill(color)
	return image


static func filled_texture(color, size = Vector2i(16, 8)):
	return ImageTexture.create_from_image(filled_image(color, size))
