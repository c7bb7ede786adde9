extends Logger
## Passes on the engine's errors and warnings, from any thread.

var receiver


func _log_error(_function, _file, _line, code, rationale, _editor_notify, _error_type, _backtraces):
	receiver.call(code if rationale.is_empty() else rationale)
