extends SceneTree
## Plays one episode with the project's policy.gd in the game's own process, and prints its speed.

const MOST_FRAMES := 72_000

var _policy: Object
var _window: Vector2
var _pointer := Vector2.ZERO
var _held: Array = []
var _is_clicking := false
var _frames := 0
var _next_decision := 2
var _began := 0


func _initialize() -> void:
	_window = Vector2(
		ProjectSettings.get_setting("display/window/size/viewport_width"),
		ProjectSettings.get_setting("display/window/size/viewport_height")
	)
	change_scene_to_file(ProjectSettings.get_setting("application/run/main_scene"))
	_policy = load("res://policy.gd").new()
	if _policy.has_method("reset"):
		_policy.reset(1, OS.get_cmdline_user_args()[0])


func _process(_delta: float) -> bool:
	_frames += 1
	if _frames < _next_decision:
		return false
	var game := get_first_node_in_group("game_agent_target")
	if _began == 0:
		_began = Time.get_ticks_usec()
		if game.has_method("agent_reset"):
			game.agent_reset(1)
	var state: Dictionary = JSON.parse_string(JSON.stringify(game.agent_observe()))
	if _frames > MOST_FRAMES:
		print("the episode did not end")
		return true
	if state.get("outcome") in ["won", "lost"]:
		print("speed ", _frames / 60.0 / ((Time.get_ticks_usec() - _began) / 1e6))
		return true
	var action: Dictionary = _policy.act(state).action
	_perform(action)
	_next_decision = _frames + maxi(1, roundi(action.get("duration_ms", 100) * 0.06))
	return false


## A tap or a click lasts until the next action.
func _perform(action: Dictionary) -> void:
	var keys: Array = action.get("keys", [])
	for key: String in _held:
		if key not in keys:
			_send_key(key, false)
	for key: String in keys + action.get("tap", []):
		if key not in keys or key not in _held:
			_send_key(key, true)
	_held = keys + action.get("tap", [])
	if _is_clicking:
		_send_button(false)
	_is_clicking = false
	if action.get("pointer") == null:
		return
	var motion := InputEventMouseMotion.new()
	motion.position = Vector2(action.pointer.x, action.pointer.y) * _window
	_pointer = motion.position
	root.push_input(motion, true)
	var phase: String = action.pointer.get("phase", "click")
	if phase != "move" and action.pointer.get("button") != "none":
		_send_button(phase != "up")
		_is_clicking = phase == "click"


func _send_key(code: String, is_pressed: bool) -> void:
	var event := InputEventKey.new()
	var name := code.trim_prefix("Key").trim_prefix("Digit").trim_prefix("Arrow")
	event.keycode = OS.find_keycode_from_string(name)
	event.physical_keycode = event.keycode
	event.pressed = is_pressed
	Input.parse_input_event(event)


func _send_button(is_pressed: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = _pointer
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = is_pressed
	root.push_input(event, true)
