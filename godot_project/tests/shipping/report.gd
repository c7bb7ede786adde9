extends RefCounted
## Prints results as tests/run.gd does, for scripts that run in projects without it.

var _passed = 0
var _failed = 0


func check(condition, what):
	print("PASS " if condition else "FAIL ", what)
	if condition:
		_passed += 1
	else:
		_failed += 1


func close(tree):
	print("%d passed, %d failed, 0 skipped" % [_passed, _failed])
	# Godot can hang at exit while shaders are queued to compile, so this waits behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func() -> void: pass))
	tree.quit(1 if _failed > 0 else 0)
