extends RefCounted
## The demo's wipes, by name.

const SHAPES: Dictionary[String, int] = {
	"Circle": ScreenFocusTransition.WIPE_CIRCLE,
	"Diamond": ScreenFocusTransition.WIPE_DIAMOND,
	"Box": ScreenFocusTransition.WIPE_BOX,
	"Keyhole": ScreenFocusTransition.WIPE_MASK,
	"Star": ScreenFocusTransition.WIPE_MASK,
	"Fade": ScreenFocusTransition.WIPE_FADE,
	"Line": ScreenFocusTransition.WIPE_LINE,
}
const MASKS: Dictionary[String, Texture2D] = {
	"Keyhole": preload("art/keyhole.svg"),
	"Star": preload("art/star.svg"),
}
const PATTERNS: Dictionary[String, int] = {
	"Clouds": ScreenFocusTransition.PATTERN_CLOUDS,
	"Diamonds": ScreenFocusTransition.PATTERN_DIAMONDS,
	"Dots": ScreenFocusTransition.PATTERN_DOTS,
	"Blinds": ScreenFocusTransition.PATTERN_BLINDS,
	"Swirl": ScreenFocusTransition.PATTERN_SWIRL,
	"Drips": ScreenFocusTransition.PATTERN_DRIPS,
}


static func apply(wipe: String, transition: ScreenFocusTransition) -> void:
	transition.shape = SHAPES.get(wipe, ScreenFocusTransition.WIPE_GRADIENT)
	transition.mask = MASKS.get(wipe)
	transition.pattern = PATTERNS.get(wipe, transition.pattern)
	transition.border = 0.0 if wipe in PATTERNS else 6.0


static func pattern_after(wipe: String) -> String:
	return PATTERNS.keys()[(PATTERNS.keys().find(wipe) + 1) % PATTERNS.size()]
