## What staged_project.cpp puts in place of `queue_redraw()`, for the shortcut `sparse_rendering`:
## an item that asks in every frame is drawn only now and then.

## Frames between two drawings. It is a prime, so that it keeps step with nothing that blinks.
const PERIOD: int = 29
const LAST_ASKED: StringName = &"rgc_last_asked"
## The items whose last request was left out.
const OUTDATED: StringName = &"rgc_outdated"

static var _drawn_frame: int = 0
static var _is_watched: bool = false


static func request(item: Object) -> void:
	var frame: int = Engine.get_process_frames()
	var last_asked: int = item.get_meta(LAST_ASKED, -PERIOD)
	item.set_meta(LAST_ASKED, frame)
	if _is_watched or frame - last_asked > 1 or (frame - _drawn_frame) % PERIOD == 0:
		item.call(&"remove_from_group", OUTDATED)
		item.call(&"queue_redraw")
	else:
		item.call(&"add_to_group", OUTDATED)


static func restart(phase: int) -> void:
	_drawn_frame = Engine.get_process_frames() + phase % PERIOD


## While a picture is near, everything is drawn.
static func watch(is_watched: bool) -> void:
	_is_watched = is_watched
	if is_watched:
		var tree: SceneTree = Engine.get_main_loop()
		tree.call_group(OUTDATED, &"queue_redraw")
		tree.call_group(OUTDATED, &"remove_from_group", OUTDATED)
