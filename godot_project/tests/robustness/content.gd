extends ColorRect
## Hosted content that calls back into its projector while that is still setting it up.


func _ready():
	var projector = get_viewport().get_parent()
	if projector is ProjectorSpotLight:
		projector.refresh()
		projector.get_content()
		projector.content_size = projector.content_size
