extends RefCounted
## The demo's wipes, by name.

const SHAPES: Dictionary[String, int] = {
	"Circle": ScreenFocusController.WIPE_CIRCLE,
	"Diamond": ScreenFocusController.WIPE_DIAMOND,
	"Box": ScreenFocusController.WIPE_BOX,
	"Keyhole": ScreenFocusController.WIPE_MASK,
	"Star": ScreenFocusController.WIPE_MASK,
	"Fade": ScreenFocusController.WIPE_FADE,
	"Line": ScreenFocusController.WIPE_LINE,
}
const MASKS: Dictionary[String, Texture2D] = {
	"Keyhole": preload("art/keyhole.svg"),
	"Star": preload("art/star.svg"),
}
const PATTERNS: Dictionary[String, int] = {
	"Clouds": ScreenFocusController.PATTERN_CLOUDS,
	"Diamonds": ScreenFocusController.PATTERN_DIAMONDS,
	"Dots": ScreenFocusController.PATTERN_DOTS,
	"Blinds": ScreenFocusController.PATTERN_BLINDS,
	"Swirl": ScreenFocusController.PATTERN_SWIRL,
	"Drips": ScreenFocusController.PATTERN_DRIPS,
}


static func apply(wipe: String, focus: ScreenFocusController) -> void:
	focus.wipe_shape = SHAPES.get(wipe, ScreenFocusController.WIPE_GRADIENT)
	focus.wipe_mask = MASKS.get(wipe)
	focus.wipe_pattern = PATTERNS.get(wipe, focus.wipe_pattern)
	focus.wipe_border = 0.0 if wipe in PATTERNS else 6.0


static func pattern_after(wipe: String) -> String:
	return PATTERNS.keys()[(PATTERNS.keys().find(wipe) + 1) % PATTERNS.size()]
