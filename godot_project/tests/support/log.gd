extends RefCounted
## Collects the engine's errors and warnings.

const LEVELS = ["ERROR: ", "WARNING: "]

var _messages = []
var _mutex = Mutex.new()
var _logger
var _output


## Godot 4.4 has no Logger, so there the messages are read from the file that takes the run's output.
func start(output_path):
	if ClassDB.class_exists("Logger"):
		_logger = load("res://tests/support/logger.gd").new()
		_logger.receiver = _add
		OS.call("add_logger", _logger)
	else:
		_output = FileAccess.open(output_path, FileAccess.READ)
		_output.seek_end()


func stop():
	if _logger:
		OS.call("remove_logger", _logger)


func peek():
	_read_output()
	_mutex.lock()
	var messages = _messages.duplicate()
	_mutex.unlock()
	return messages


## Removes and returns the messages that contain `part`.
func take(part = ""):
	_read_output()
	_mutex.lock()
	var taken = _messages.filter(func(message): return part.is_empty() or part in message)
	_messages = _messages.filter(func(message): return not message in taken)
	_mutex.unlock()
	return taken


func _add(message):
	_mutex.lock()
	_messages.append(message)
	_mutex.unlock()


func _read_output():
	while _output and _output.get_position() < _output.get_length():
		var line = _output.get_line()
		for level in LEVELS:
			if line.trim_prefix("SCRIPT ").trim_prefix("SHADER ").begins_with(level):
				_add(line.split(level, true, 1)[1])
