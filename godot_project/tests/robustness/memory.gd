extends RefCounted


## The engine does not count what Rust allocates. This is 0 on systems other than Linux.
static func resident_bytes():
	var pages = FileAccess.open("/proc/self/statm", FileAccess.READ)
	return int(pages.get_line().get_slice(" ", 1)) * 4096 if pages else 0
