extends RefCounted
## What the sample takes from a browser: its Back button, and its setting for reduced motion.

const HAS_STARTED: StringName = &"limelight_has_started"

var _listener: JavaScriptObject


## The first time only, so that the player's own choice lasts.
static func take_reduced_motion(tree: SceneTree) -> void:
	if OS.has_feature("web") and not tree.has_meta(HAS_STARTED):
		tree.set_meta(HAS_STARTED, true)
		if JavaScriptBridge.eval("matchMedia('(prefers-reduced-motion: reduce)').matches"):
			FilmGrainRect.set_reduced_motion(true)


## Gives the Back button a step to undo, and calls `on_back` when it does, for as long as this object lives.
func enter_demo(on_back: Callable) -> void:
	if OS.has_feature("web"):
		JavaScriptBridge.eval("if (history.state != 'demo') history.pushState('demo', '')")
		_listener = JavaScriptBridge.create_callback(on_back.unbind(1))
		JavaScriptBridge.get_interface("window").set("onpopstate", _listener)


## Takes that step back, if the demo was left by other means.
static func enter_menu() -> void:
	if OS.has_feature("web"):
		JavaScriptBridge.eval("onpopstate = null; if (history.state == 'demo') history.back()")
