// What only the Godot engine has. The suites beside this one hold what it shares with the browser.
#include "engines/games/bitmap.hpp"
#include "engines/games/godot/imported_project.hpp"
#include "engines/games/godot/project_file.hpp"
#include "messages/quit_event.hpp"
#include "tests/support/sample_games.hpp"

#include <catch2/catch.hpp>

#include <future>
#include <set>

using namespace rgc;
using namespace rgc::test;

using Catch::Contains;

namespace {

bitmap::pixel middle_of(const picture& shot) {
  const auto pixels = decode_png(shot.png);
  return pixels.at(pixels.width / 2, pixels.height / 2);
}

} // namespace

TEST_CASE("Godot's input reaches events, polled actions, the polled mouse and controls",
          "[games][godot]") {
  const auto game = godot_game(R"(
var field := LineEdit.new()
func _ready():
  state = {"events": [], "physics": 0, "idle": 0, "held": 0, "pressed": 0}
  var button := Button.new()
  button.size = Vector2(40, 40)
  button.pressed.connect(func(): state.pressed += 1)
  add_child(button)
  field.position = Vector2(0, 50)
  add_child(field)
func _unhandled_input(event):
  if event is not InputEventMouseMotion and event.is_pressed(): state.events.append(event.as_text())
func _physics_process(_delta):
  state.physics += int(Input.is_action_just_pressed("ui_right"))
  state.held += int(Input.is_action_pressed("ui_right"))
func _process(_delta):
  state.idle += int(Input.is_action_just_pressed("ui_right"))
  state.mouse = get_global_mouse_position()
  state.text = field.text)");
  const auto state = state_on_both_paths(game, pressing(R"([
    {"keys": ["ArrowRight"]}, {"keys": ["KeyS", "ControlLeft"]}, {"wheel": {"y": -100}},
    {"pointer": {"x": 0.1, "y": 0.2}}, {"pointer": {"x": 0.1, "y": 0.7}}, {"text": "Hi é"},
    {"pointer": {"x": 1, "y": 1, "button": "right"}}])"));
  CHECK(state["events"] == json{"Right", "Ctrl", "Ctrl+S", "Mouse Wheel Up", "Right Mouse Button"});
  CHECK(json{state["physics"], state["idle"], state["held"], state["pressed"]} == json{1, 1, 6, 1});
  CHECK(state["text"] == "Hi é");
  CHECK(state["mouse"] == json{159, 89});
}

TEST_CASE("a stretched Godot game is clicked and pictured where a person sees it",
          "[games][godot]") {
  auto game = godot_game(R"(
func _process(_delta): state.mouse = get_global_mouse_position().round()
func _draw(): draw_rect(Rect2(0, 0, 30, 30), Color.RED))");
  game.overlay["project.godot"] += R"(
[display]
window/size/viewport_width=30
window/size/viewport_height=30
window/stretch/mode="viewport")";
  auto request = pressing(R"([{"pointer": {"x": 0.5, "y": 1, "phase": "move"}}])");
  request.capture = {1};
  const auto played = play_one(game, request);
  CHECK(played.final_state["mouse"] == json{15, 30});
  CHECK(play_one(game, pressing(json(played.inputs.actions).dump())).digest == played.digest);
  const auto shot = decode_png(played.pictures.at(0).png);
  CHECK(shot.at(30, 45) == bitmap::pixel{0, 0, 0});
  CHECK(shot.at(40, 45) == bitmap::pixel{255, 0, 0});
}

TEST_CASE("Godot's clocks, timers, sound and generators follow the frame and the seed",
          "[games][godot]") {
  const auto game = godot_game(R"(
var early := RandomNumberGenerator.new().randi()
func _ready():
  randomize()
  state.rolls = [early, RandomNumberGenerator.new().randi(), RandomNumberGenerator.new().randi(), randi()]
  var began := Time.get_ticks_msec()
  await get_tree().create_timer(1).timeout
  state.waited = Time.get_ticks_msec() - began
  var sound := AudioStreamPlayer.new()
  sound.stream = AudioStreamWAV.new()
  sound.stream.data = "a".repeat(44100).to_ascii_buffer()
  add_child(sound)
  sound.play()
  await sound.finished
  state.heard = Time.get_ticks_msec() - began
  await RenderingServer.frame_post_draw
  var end := Time.get_ticks_msec() + 40
  while Time.get_ticks_msec() < end: pass
  state.date = Time.get_datetime_string_from_system())");
  auto request = waiting(150);
  const auto state = state_on_both_paths(game, request);
  CHECK(state["waited"].get<int>() == Approx(1000).margin(20));
  CHECK(state["heard"].get<int>() == Approx(2000).margin(220));
  CHECK_THAT(state["date"].get<std::string>(), Catch::StartsWith("2025-01-01T"));
  request.seed = seed{2};
  auto rolls = state["rolls"].get<std::set<std::uint32_t>>();
  rolls.merge(play_one(game, request).final_state["rolls"].get<std::set<std::uint32_t>>());
  CHECK(rolls.size() == 8);
}

TEST_CASE("notifiers know whether they are on screen though nothing is drawn", "[games][godot]") {
  const auto game = godot_game(R"(
var flat := VisibleOnScreenEnabler2D.new()
var solid := VisibleOnScreenNotifier3D.new()
var sleeper := Node.new()
func _ready():
  state.log = []
  add_child(Camera3D.new())
  add_child(sleeper)
  flat.position = Vector2(-40, 20)
  solid.position = Vector3(0, 0, 8)
  flat.enable_node_path = sleeper.get_path()
  for each in [flat, solid]:
    add_child(each)
    each.screen_entered.connect(func(): state.log.append([each.is_on_screen(), sleeper.can_process()]))
  flat.screen_exited.connect(func(): state.log.append([flat.is_on_screen(), sleeper.can_process()]))
func _process(_delta):
  flat.position.x += 10
  solid.position.z -= 1)");
  auto request = waiting(30);
  const auto unseen = play_one(game, request);
  CHECK(unseen.final_state["log"] == R"([[true, true], [true, true], [false, false]])"_json);
  request.capture = {1, 8, 15, 29};
  CHECK(play_one(game, request).digest == unseen.digest);
}

TEST_CASE("a captured mouse and a threaded load are the same on both paths", "[games][godot]") {
  auto game = godot_game(R"(
func _ready():
  Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
  ResourceLoader.load_threaded_request("res://other.tres")
  state.loaded = ResourceLoader.load_threaded_get_status("res://other.tres") == ResourceLoader.THREAD_LOAD_LOADED
func _input(event):
  if Input.mouse_mode == Input.MOUSE_MODE_CAPTURED: state.turn = event.relative)");
  game.overlay["other.tres"] = "[gd_resource type=\"Curve\" format=3]\n[resource]";
  CHECK(state_on_both_paths(game, pressing(R"([{"pointer": {"x": 0, "y": 0, "phase": "move"}},
    {"pointer": {"x": 1, "y": 0, "phase": "move"}}])")) ==
        R"({"loaded": true, "turn": [159, 0]})"_json);
}

TEST_CASE("a 3D scene is drawn", "[games][godot]") {
  const auto game = godot_game(R"(
func _ready():
  var box := CSGBox3D.new()
  box.material = StandardMaterial3D.new()
  box.material.albedo_color = Color.GREEN
  box.position.z = -2
  for node in [box, Camera3D.new(), DirectionalLight3D.new()]: add_child(node))");
  auto request = waiting(2);
  request.capture = {2};
  const auto [red, green, blue] = middle_of(play_one(game, request).pictures.at(0));
  CHECK(green > red + 100);
  CHECK(green > blue + 100);
}

TEST_CASE("a Godot game's errors come with their file and line", "[games][godot]") {
  const auto [file, text, words] = GENERATE(table<std::string, std::string, std::string>({
      {"main.gd", "extends Node\n\nfunc broken(:", "main.gd:3: Parse Error"},
      {"main.gd", "extends Node\nfunc _ready():\n  $Gone.show()", "main.gd:3: Attempt"},
      {"main.tscn", "[gd_scene format=3]\n[node name=\"A\" type=\"Node\"]\nx = (", "main.tscn:3"},
      {"main.gd", "extends Node\nfunc agent_observe(): return [1]", "must be a Dictionary"},
      {"main.gd", "extends Node\nfunc _ready(): get_tree().quit()", "quit before"},
      {"project.godot", "config_version=4", "Godot 3"},
      {"project.godot", "[application]\nrun/main_scene=\"res://gone.tscn\"", "gone.tscn"},
  }));
  auto game = godot_game("");
  game.overlay[file] = text;
  const auto played = play_one(game, waiting(1));
  REQUIRE(played.outcome == outcome::crashed);
  CHECK_THAT(played.fault->message, Contains(words));
}

TEST_CASE("an error in play ends a Godot episode soon, with its callers", "[games][godot]") {
  const auto game = godot_game(R"(func _process(_delta):
  if Engine.get_process_frames() == 60: trouble()
func trouble(): state.no_such_key += 1)");
  const auto played = play_one(game, waiting(600));
  REQUIRE(played.outcome == outcome::crashed);
  CHECK(played.fault->stack == "    at trouble (main.gd:4)\n    at _process (main.gd:3)");
  CHECK(played.frames == 60);
}

TEST_CASE("a file that Godot cannot load is listed, and quitting is no fault", "[games][godot]") {
  const auto game = godot_game(R"(
func _ready(): load("res://art/gone.png")
func _input(_event): get_tree().quit())");
  const auto played = play_one(game, pressing(R"([{}, {"tap": ["Escape"]}, {}])"));
  CHECK(has_quit(played));
  CHECK(played.frames == 7);
  CHECK(played.missing == std::vector<std::string>{"art/gone.png"});
}

TEST_CASE("user:// starts empty in every episode", "[games][godot]") {
  const std::string starting = GENERATE("_ready()", "agent_reset(_seed)");
  const auto game = godot_game("func " + starting + R"(:
  state.found = FileAccess.file_exists("user://save")
  state.saved = FileAccess.open("user://save", FileAccess.WRITE) != null)");
  CHECK(shared_engine()
            .play({game, all_shortcuts(), {waiting(1), waiting(1)}}, {})
            .at(1)
            .first_state == json{{"found", false}, {"saved", true}});
}

TEST_CASE("episodes are copies of one booted Godot, and leave each other nothing",
          "[games][godot]") {
  const auto game = godot_game(R"(
static var launches := 0
func _ready():
  launches += 1
  var stat := FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().split(" ")
  state = {"launches": launches, "parent": stat[3], "found": FileAccess.file_exists("res://note")}
  FileAccess.open("res://note", FileAccess.WRITE)
  WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(func(): state.pool = true)))");
  const auto copies = shared_engine().play({game, all_shortcuts(), {waiting(1), waiting(1)}}, {});
  const auto parent = copies.at(0).first_state["parent"];
  CHECK(copies.at(1).first_state ==
        json{{"launches", 1}, {"parent", parent}, {"found", false}, {"pool", true}});
  CHECK(play_one(game, waiting(1), {}).first_state["parent"] != parent);
}

TEST_CASE("a Godot game with physics is launched for each episode", "[games][godot]") {
  const auto game = godot_game(R"(
func _ready(): add_child(RigidBody2D.new())
func agent_reset(_seed): state.resets = state.get("resets", 0) + 1)");
  const auto played = shared_engine().play({game, all_shortcuts(), {waiting(1), waiting(1)}}, {});
  CHECK(played.at(1).first_state["resets"] == 1);
}

TEST_CASE("Godot's death is the game's crash only if it repeats", "[games][godot]") {
  const int deaths = GENERATE(2, 3);
  const auto game = godot_game(fmt::format(R"(
func _input(_event):
  for death in {0}:
    if DirAccess.make_dir_absolute("/tmp/death-%d-of-{0}" % death) == OK:
      OS.kill(OS.get_process_id()))",
                                           deaths));
  const auto played = play_one(game, pressing(R"([{}, {"tap": ["Space"]}, {}])"));
  CHECK(played.outcome == (deaths == 3 ? outcome::crashed : outcome::stopped));
  CHECK_FALSE(play_one(game, waiting(1)).fault);
}

TEST_CASE("a scenario is passed to a Godot game, which is then not reset", "[games][godot]") {
  const auto game = godot_game(R"(
func _ready(): state.words = OS.get_cmdline_user_args()
func agent_reset(_seed): state = {})");
  auto request = waiting(1);
  request.scenario = "boss";
  const auto episodes = shared_engine().play({game, all_shortcuts(), {waiting(1), request}}, {});
  CHECK(episodes.at(0).first_state == json::object());
  CHECK(episodes.at(1).first_state["words"] == json{"--scenario", "boss"});
}

TEST_CASE("a Godot game's reset may wait, and may load its scene again", "[games][godot]") {
  const auto game = godot_game(R"(
static var course := 0
func _ready(): state.course = course
func agent_reset(number):
  await get_tree().create_timer(0.5).timeout
  course = number
  get_tree().reload_current_scene())");
  auto request = waiting(1);
  request.seed = seed{9};
  CHECK(play_one(game, request).first_state["course"] == 9);
}

TEST_CASE("a probe or _mcp_state() tells a Godot game's state", "[games][godot]") {
  auto game = godot_game("");
  game.overlay["main.tscn"] = R"([gd_scene format=3]
[ext_resource type="Script" path="res://main.gd" id="1"]
[node name="Main" type="Node"]
script = ExtResource("1")
[node name="Foe" type="Node" parent="."]
script = ExtResource("1"))";
  game.overlay["main.gd"] =
      "extends Node\nfunc _mcp_state(): return {'at': Vector2(1, 2), 'far': INF, 'who': self}";
  const auto told = R"({"at": [1, 2], "far": null, "who": null})"_json;
  auto whole = told;
  whole["Foe"] = told;
  CHECK(play_one(game, waiting(1)).first_state == whole);
  game.probe =
      script{"probe.gd",
             "extends Node\nfunc agent_observe(): return {'in': get_tree().current_scene.name}"};
  CHECK(play_one(game, waiting(1)).first_state == json{{"in", "Main"}});
  game.probe->source = "extends RefCounted";
  CHECK_THAT(play_one(game, waiting(1)).fault.value().message, Contains("must extend Node"));
}

TEST_CASE("a project that names the Python harness's autoload plays without it", "[games][godot]") {
  auto game = godot_game("func _ready(): state.found = GameAgentBridge != null");
  game.overlay["project.godot"] += "\n[autoload]\nGameAgentBridge=\"*res://game_agent_bridge.gd\"";
  CHECK(play_one(game, waiting(1)).final_state["found"] == true);
}

TEST_CASE("a policy.gd draws on a stream of chance of its own", "[games][godot]") {
  auto game = godot_game("func _process(_delta): state.roll = randi()");
  game.policy = script{"policy.gd", R"(class_name Policy extends RefCounted
func reset(seed: int, _profile: String) -> void: seed(seed)
func act(_state: Dictionary) -> Dictionary:
  var letters := ["a", "b", "c", "d"]
  letters.shuffle() # not randi()
  var roll := randi_range(0, 9) + RandomNumberGenerator.new().randi() % 2
  return {"action": {"text": "randf() " + str(roll) + letters[0] + letters.pick_random()}})"};
  const episode_request request{.max_frames = 120};
  const auto played = play_one(game, request);
  REQUIRE(played.outcome == outcome::timeout);
  CHECK(played.inputs.actions.size() > 10);
  CHECK_THAT(played.inputs.actions.at(0).text, Catch::StartsWith("randf()"));
  CHECK(play_one(game, replay_of(played, request)).digest == played.digest);
}

TEST_CASE("a broken policy.gd is told what is wrong with it, and where", "[games][godot]") {
  const auto [source, words] = GENERATE(table<std::string, std::string>({
      {"extends RefCounted\n\nfunc act(:", "policy.gd:3: Parse Error"},
      {"extends RefCounted", "has no func act"},
      {"func act(state):\n  return state.no.such", "policy.gd:2: Invalid access"},
  }));
  auto game = godot_game("");
  game.policy = script{"policy.gd", source};
  const auto played = play_one(game, {});
  REQUIRE(played.outcome == outcome::policy_error);
  CHECK_THAT(played.fault->message, Contains(words));
}

TEST_CASE("a project is imported once, on a copy that holds no private file", "[games][godot]") {
  const scratch_folder host;
  const auto folder = host.path() / "game";
  auto game = godot_game(R"(
func _ready():
  state.width = load("res://art/dot.svg").get_width()
  state.lives = Rules.LIVES
  state.read = ["res://.env", "/game/.env", "res://outward"].map(FileAccess.get_file_as_string))");
  for (const auto& [name, text] : std::exchange(game.overlay, {}))
    write_file(folder / name, text);
  write_file(folder / "rules.gd", "class_name Rules\nconst LIVES = 3 # " + folder.string());
  write_file(folder / "art/dot.svg",
             R"(<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>)");
  for (const auto* name : {"secret", "game/.env"})
    write_file(host.path() / name, "hush");
  fs::create_symlink(host.path() / "secret", folder / "outward");
  game.folder = folder;

  const auto import_and_mark = [&] {
    const imported_project copy{folder, require_godot("", {}), {}};
    return fs::create_directory(copy.folder() / "seen");
  };
  auto beside = std::async(std::launch::async, import_and_mark);
  CHECK(import_and_mark() != beside.get());
  CHECK(play_one(game, waiting(1)).final_state ==
        R"({"width": 7, "lives": 3, "read": ["", "", ""]})"_json);
  CHECK_FALSE(import_and_mark());
  CHECK_FALSE(fs::exists(folder / ".godot"));
  CHECK_FALSE(fs::exists(folder / "art/dot.svg.import"));
}

TEST_CASE("a named Godot must be a Godot 4", "[games][godot]") {
  const scratch_folder folder;
  const auto old = folder.path() / "godot";
  write_file(old, "#!/bin/sh\necho 3.5.3.stable.official");
  fs::permissions(old, fs::perms::owner_all);
  CHECK_THROWS_WITH(require_godot(old, {}), Contains("is Godot 3.5.3"));
}

TEST_CASE("a project's window and version are read from its project.godot", "[games][godot]") {
  const std::string project = "; notes\r\nconfig_version=5\r\n[application]\r\nrun/main_scene = "
                              "\"uid://a\"\r\n[display]\r\nwindow/size/viewport_width=320\r\n";
  CHECK_FALSE(project_problem(project));
  CHECK(project_window(project) == std::array{320U, 648U});
  CHECK(project_window(project + "window/size/window_width_override=1280 ; big")[0] == 1280);
  CHECK_THAT(project_problem("[application]\nconfig/features=PackedStringArray(\"C#\")").value(),
             Contains("C#"));
}
