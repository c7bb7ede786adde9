extends RefCounted
## Ends a test that takes too long, so that one hang costs a pass no more than the limit.

signal ended(is_in_time)

## The seconds that the main thread may stay stuck after the limit, before the process is ended.
const GRACE = 2.0
const POLL_MILLISECONDS = 100

var _seconds
var _watchdog = Thread.new()
var _mutex = Mutex.new()
var _is_over = false
## The test that is running, or "", and when its time ends, in milliseconds.
var _test_name = ""
var _deadline = 0


## A limit of 0 is none.
func _init(seconds):
	_seconds = seconds
	if seconds > 0 and not OS.has_feature("web"):
		_watchdog.start(_watch)


## Awaits `test`, and returns whether it ended in time. One that is still waiting by then is left behind.
func run(test_name, test):
	_set_running(test_name)
	_call(test_name, test)
	if _test_name.is_empty():
		return true
	Engine.get_main_loop().process_frame.connect(_end_if_late)
	var is_in_time = await ended
	Engine.get_main_loop().process_frame.disconnect(_end_if_late)
	return is_in_time


func fault():
	return "it did not end within %s s" % _seconds


func stop():
	_mutex.lock()
	_is_over = true
	_mutex.unlock()
	if _watchdog.is_started():
		_watchdog.wait_to_finish()


func _call(test_name, test):
	await test.call()
	if _test_name == test_name:
		_set_running("")
		ended.emit(true)


func _end_if_late():
	if _seconds > 0 and Time.get_ticks_msec() > _deadline:
		_set_running("")
		ended.emit(false)


func _set_running(test_name):
	_mutex.lock()
	_test_name = test_name
	_deadline = Time.get_ticks_msec() + _seconds * 1000
	_mutex.unlock()


## A loop that never awaits can't be left behind, so this thread names its test and ends the process.
func _watch():
	var is_over = false
	while not is_over:
		OS.delay_msec(POLL_MILLISECONDS)
		_mutex.lock()
		if _test_name and Time.get_ticks_msec() > _deadline + GRACE * 1000:
			print("FAIL %s: %s, and never let a frame pass" % [_test_name, fault()])
			OS.kill(OS.get_process_id())
		is_over = _is_over
		_mutex.unlock()
