extends Node3D
## Plays the animations of the projected scene, and switches its language.

const Keys := preload("../common/keys.gd")
const Overlay := preload("../common/overlay.gd")
const MESSAGES: Array[StringName] = [&"welcome", &"key", &"hurry"]

## The messages are written in English, which needs no translation.
@export var translations: Array[Translation] = []

var _locales: Array[String] = ["en"]
var _users_locale: String = TranslationServer.get_locale()
var _message: int = 0

@onready var _overlay: Overlay = %Overlay
@onready var _projector: ProjectorSpotLight = %Projector
@onready var _animations: AnimationPlayer = _projector.get_content().get_node("AnimationPlayer")
@onready var _film: FilmGrainRect = _projector.get_content().get_node("Film")


func _ready() -> void:
	for translation: Translation in translations:
		TranslationServer.add_translation(translation)
		_locales.append(translation.locale)
	_speak("en")
	_animations.animation_finished.connect(_show_next.unbind(1))
	_show_message(0)


func _exit_tree() -> void:
	for translation: Translation in translations:
		TranslationServer.remove_translation(translation)
	TranslationServer.set_locale(_users_locale)


func _unhandled_key_input(event: InputEvent) -> void:
	var key: Key = Keys.pressed(event)
	match key:
		KEY_1, KEY_2, KEY_3:
			_show_message(key - KEY_1)
		KEY_SPACE:
			_show_next()
		KEY_L:
			_speak(_locales[(_locales.find(TranslationServer.get_locale()) + 1) % _locales.size()])
		KEY_F:
			_film.intensity = 1.0 - _film.intensity
		KEY_B:
			_projector.beam_enabled = not _projector.beam_enabled


func _show_message(index: int) -> void:
	_message = index
	_animations.stop()
	_animations.play(MESSAGES[index])
	_animations.advance(0.0)


func _show_next() -> void:
	_show_message((_message + 1) % MESSAGES.size())


func _speak(locale: String) -> void:
	TranslationServer.set_locale(locale)
	_overlay.status = TranslationServer.get_language_name(locale)
