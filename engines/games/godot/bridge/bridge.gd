extends SceneTree
## The main loop of a game that rgc plays. Between two frames it carries out the instance's orders,
## each of which steps, injects or observes; the instance decides everything.

const Camera := preload("camera.gd")
const Clock := preload("clock.gd")
const Devices := preload("devices.gd")
const Hooks := preload("hooks.gd")
const Line := preload("line.gd")
const OnScreen := preload("on_screen.gd")
const PolicyChance := preload("policy_chance.gd")
const Redraw := preload("redraw.gd")

var _on_screen: OnScreen = OnScreen.new()
var _camera: Camera = Camera.new(root, _on_screen.silence_renderer)
var _devices: Devices = Devices.new()
var _hooks: Hooks = Hooks.new(self)
var _handlers: Dictionary = {
	"button": _devices.button,
	"key": _devices.key,
	"move": _devices.move,
	"shoot": _camera.shoot,
	"warm_up": _camera.warm_up,
	"add_probe": _hooks.add_probe,
	"reset": _hooks.reset,
	"restart_clock": Clock.restart,
	"restart_drawing": Redraw.restart,
	"watch_drawing": Redraw.watch,
	"ask_policy": _ask_policy,
	"count_frames": func() -> void: _frame = 0,
	"load_policy": _load_policy,
	"observe": _observe,
	"open": _open,
	"open_without_scene": _open_without_scene,
	"status": _report_status,
	"sync": func() -> void: Line.reply("."),
	"wait": func(frames: int) -> void: _frames_to_wait = frames,
}
## The lines of orders that have come, each as its calls. Most lines come again and again.
var _known_lines: Dictionary = {}
var _orders: Array[Callable] = []
var _next_order: int = 0
var _frames_to_wait: int = 0
var _frame: int = 0
## Input is all that the engine handles between two frames, so this event is what stops it there.
var _stop: InputEvent = InputEventMIDI.new()
var _has_scene: bool = false
var _wants_scene: bool = true
var _policy: Object


func _init() -> void:
	_hooks.marked.connect(_mark)
	node_added.connect(_hooks.consider)
	node_added.connect(_on_screen.consider)
	OS.delay_usec(Clock.BOOTED)
	_obey()


func _initialize() -> void:
	RenderingServer.render_loop_enabled = false
	var path: String = ProjectSettings.get_setting_with_override(&"application/run/main_scene")
	var scene: PackedScene = load(path) as PackedScene if _wants_scene and path != "" else null
	if scene != null:
		var main: Node = scene.instantiate()
		root.add_child(main)
		current_scene = main
		_has_scene = true


func _process(_delta: float) -> bool:
	OS.delay_usec(Clock.NEXT_FRAME)
	if not _on_screen.notifiers.is_empty():
		_on_screen.update()
	RenderingServer.frame_post_draw.emit()
	_frame += 1
	_frames_to_wait -= 1
	if _frames_to_wait == 0:
		Devices.send(_stop, true)
	return false


func _finalize() -> void:
	Line.reply("Q", str(_frame))


func _obey() -> void:
	Engine.print_error_messages = true
	while _frames_to_wait <= 0:
		if _next_order == _orders.size():
			_orders = _calls_in(Line.receive())
			_next_order = 0
		_next_order += 1
		_orders[_next_order - 1].call()


## `line` is a JSON list of [name, arguments].
func _calls_in(line: String) -> Array[Callable]:
	const MOST_KNOWN_LINES: int = 1000
	const LONGEST_KNOWN_LINE: int = 400
	if _known_lines.has(line):
		return _known_lines[line]
	var calls: Array[Callable] = []
	for order: Array in JSON.parse_string(line):
		var handler: Callable = _handlers[order[0]]
		var arguments: Array = order[1]
		calls.append(handler.bindv(arguments))
	if _known_lines.size() < MOST_KNOWN_LINES and line.length() <= LONGEST_KNOWN_LINE:
		_known_lines[line] = calls
	return calls


## The window takes its size and its listeners from the display as it enters the tree, so they are
## replaced just after that, and before any of the game's nodes enters.
func _open(width: int, height: int) -> void:
	await root.tree_entered
	root.size = Vector2i(width, height)
	DisplayServer.window_set_input_event_callback(_receive)
	DisplayServer.window_set_window_event_callback(func(_event: int) -> void: pass)
	DisplayServer.window_set_rect_changed_callback(func(_area: Rect2i) -> void: pass)
	if DisplayServer.has_feature(DisplayServer.FEATURE_MOUSE_WARP):
		DisplayServer.warp_mouse(Vector2i.ZERO)


func _open_without_scene() -> void:
	_wants_scene = false
	_open(1, 1)


func _receive(event: InputEvent) -> void:
	if event == _stop:
		_obey()
	# The screen reports the moves of its own pointer too, whenever it gets round to it.
	elif _devices.is_injecting or event is not InputEventMouseMotion:
		root.window_input.emit(event)
		root.push_input(event)


func _report_status() -> void:
	Line.reply("S", JSON.stringify(_hooks.status().merged({"has_scene": _has_scene})))


func _mark(name: String) -> void:
	Line.reply("E", JSON.stringify({"frame": _frame, "name": name}))


func _observe() -> void:
	var found: Array = _hooks.observe()
	if found.is_empty():
		Line.reply("O")
	else:
		Line.reply_with("O", found[0])
	OS.delay_usec(Clock.OBSERVED)


## Compiled afresh for each episode, so that no static variable outlives one.
func _load_policy(path: String, name: String, policy_seed: int, profile: String) -> void:
	var script: GDScript = GDScript.new()
	script.source_code = FileAccess.get_file_as_string(path)
	script.take_over_path(name)
	PolicyChance.stream.seed = hash("policy %d" % policy_seed)
	_policy = script.new() if script.reload() == OK else null
	if _policy != null and _policy.has_method(&"reset"):
		_policy.call(&"reset", policy_seed, profile)
	OS.delay_usec(Clock.OBSERVED)
	Line.reply("L", str(_policy != null and _policy.has_method(&"act")))


## The clocks follow the game's, which has played `frames` since the last question.
func _ask_policy(frames: int, state: String) -> void:
	for _frame_passed: int in frames:
		OS.delay_usec(Clock.NEXT_FRAME)
	Line.reply_with_decision("A", _policy.call(&"act", JSON.parse_string(state)))
	OS.delay_usec(Clock.OBSERVED)
