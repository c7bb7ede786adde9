extends "res://tests/support/test_case.gd"
## A video's replay and sound, and the warnings about content that would show nothing.

var light


func runs_in():
	return ["headless"]


func before():
	light = add(ProjectorSpotLight.new())


func _warnings_for(root):
	var scene = PackedScene.new()
	scene.pack(root)
	root.free()
	light.content_scene = scene
	light.get_content()
	return "".join(light.get_setup_warnings())


func test_setting_a_finished_video_again_plays_it_again():
	var film = Tone.new()
	film.length = 0.05
	light.source_video_loop = false
	for turn in 2:
		var ends = []
		light.source_video = film
		light.get_video_player().finished.connect(ends.append.bind(turn), CONNECT_ONE_SHOT)
		await until(func(): return ends == [turn], "showing %d ended" % turn)


func test_its_sound_can_come_from_the_lights_place():
	if OS.has_feature("web"):
		return skip("a page plays no sound before a click")
	var buses = AudioServer.bus_count
	var ear = AudioEffectCapture.new()
	AudioServer.add_bus_effect(0, ear)
	add(Camera3D.new())
	light.source_video_positional = true
	light.source_video = Tone.new()
	for side in [-1, 1]:
		light.position.x = side * 3
		var is_on_that_side = func():
			var sound = ear.get_buffer(ear.get_frames_available())
			return sound.size() > 0 and sound[-1].length() > 0.02 and (sound[-1].y - sound[-1].x) * side > 0.02
		await until(is_on_that_side, "the sound came from side %d" % side)
	check(light.get_video_speaker() is AudioStreamPlayer3D, "there is no speaker")
	light.source_video_positional = false
	await frames(5)
	check_equal([AudioServer.bus_count, light.get_video_player().bus], [buses, &"Master"], "the buses afterwards")
	AudioServer.remove_bus_effect(0, 0)


func test_a_player_that_is_taken_out_of_the_tree_logs_nothing():
	light.source_video_positional = true
	light.source_video = Tone.new()
	await frames(3)
	var player = light.get_video_player()
	player.get_parent().remove_child(player)
	await frames(3)
	check_equal(engine_log.peek(), [], "the log")
	player.free()


func test_its_sound_is_not_left_late_by_a_long_frame():
	if OS.has_feature("web"):
		return skip("a page mixes no sound during a frame")
	light.source_video_positional = true
	light.source_video = Tone.new()
	var speaker = light.get_video_speaker()
	await until(speaker.has_stream_playback, "the sound began")
	await frames(3)
	var capacity = nearest_po2(int(speaker.stream.buffer_length * AudioServer.get_mix_rate()))
	OS.delay_msec(250)
	var queues = []
	for frame in 8:
		await frames()
		queues.append((capacity - speaker.get_stream_playback().get_frames_available()) / AudioServer.get_mix_rate())
	check_between(queues.slice(1).min(), 0.0, 0.11, "the seconds of sound that wait")
	light.source_video_positional = false
	await frames(5)
	# The mixer lets go of the sound on its own thread.
	await get_tree().create_timer(0.2).timeout


func test_content_that_would_show_nothing_gets_a_warning():
	check("alone in a world" in _warnings_for(Camera3D.new()), "a lone camera gets none")
	for case in [[Vector2.ZERO, true], [Vector2(5000, 50), true], [Vector2(50, 50), false]]:
		var sprite = Sprite2D.new()
		sprite.position = case[0]
		check_equal("outside its viewport" in _warnings_for(sprite), case[1], "the warning for a sprite at %s" % case[0])
	var film = add(FilmGrainRect.new(), {}, light)
	for node in [light, film]:
		check("Film Stock" in "".join(node.get_setup_warnings()), "%s says nothing of the film" % node.get_class())


class Tone:
	extends VideoStream

	var length = INF

	func _instantiate_playback():
		var playback = TonePlayback.new()
		playback.length = length
		return playback


class TonePlayback:
	extends VideoStreamPlayback

	var length
	var _time = INF
	var _texture = ImageTexture.create_from_image(Image.create_empty(4, 4, false, Image.FORMAT_RGBA8))

	func _play():
		_time = 0.0

	func _stop():
		_time = INF

	func _is_playing():
		return _time < length

	func _update(delta):
		_time += delta
		var samples = PackedFloat32Array()
		samples.resize(int(delta * 44100) + 1)
		samples.fill(0.3)
		mix_audio(samples.size(), samples)

	func _get_texture():
		return _texture

	func _get_channels():
		return 1

	func _get_mix_rate():
		return 44100
