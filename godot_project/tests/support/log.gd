extends Logger
## Collects the engine's errors and warnings, from any thread.

var _messages = []
var _mutex = Mutex.new()


func _log_error(_function, _file, _line, code, rationale, _editor_notify, _error_type, _backtraces):
	_mutex.lock()
	_messages.append(code if rationale.is_empty() else rationale)
	_mutex.unlock()


func peek():
	_mutex.lock()
	var messages = _messages.duplicate()
	_mutex.unlock()
	return messages


## Removes and returns the messages that contain `part`.
func take(part = ""):
	_mutex.lock()
	var taken = _messages.filter(func(message): return part.is_empty() or part in message)
	_messages = _messages.filter(func(message): return not message in taken)
	_mutex.unlock()
	return taken
