extends WorldEnvironment
## Turns MSAA on while its scene is open, unless a software renderer would have to pay for it.

@onready var _before: Viewport.MSAA = get_viewport().msaa_3d


func _ready() -> void:
	if not "llvmpipe" in RenderingServer.get_video_adapter_name():
		get_viewport().msaa_3d = Viewport.MSAA_4X


func _exit_tree() -> void:
	get_viewport().msaa_3d = _before
