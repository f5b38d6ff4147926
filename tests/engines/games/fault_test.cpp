#include "actors/playtest/fault_text.hpp"
#include "tests/support/sample_games.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::test;

using Catch::Contains;

namespace {

/// With little patience and little memory, so that faults come soon.
game_engine& strict_engine() {
  static const auto engine = make_game_engine({.memory_mb = 768, .hang_seconds = 1.5});
  return *engine;
}

game_engine& cramped_engine() {
  static const auto engine = make_game_engine({.memory_mb = 768, .hang_seconds = 60});
  return *engine;
}

game_setup game_that_after_a_second(const std::string& does) {
  auto game = script_game("setTimeout(function trouble() { " + does + " }, 1000)");
  game.policy = policy_acting("return {action: {tap: ['a'], duration_ms: 400}}");
  return game;
}

game_setup game_that_after_a_second(engine_kind engine, const bilingual& does) {
  if (engine == engine_kind::html)
    return game_that_after_a_second(does.javascript);
  auto game = godot_game("func _process(_delta):\n  if Engine.get_process_frames() == 60:\n    " +
                         does.gdscript);
  game.policy =
      policy_acting(engine, {"", "return {'action': {'tap': ['a'], 'duration_ms': 400}}"});
  return game;
}

constexpr auto eat_memory = "for (const kept = []; ; ) kept.push(new Array(1e6).fill(0.5))";
constexpr auto loop_of_promises = "(async () => { for (;;) await 0; })()";

} // namespace

TEST_CASE("an uncaught error is a crash at its frame, and replays", "[games][faults]") {
  const std::string does = GENERATE("throw new Error('boom')", "Promise.reject(new Error('boom'))",
                                    "queueMicrotask(() => { throw new Error('boom') })");
  const auto game = game_that_after_a_second(does);
  const auto played = play_one(game, {});
  REQUIRE(played.outcome == outcome::crashed);
  CHECK(played.fault->kind == finding_kind::crash);
  CHECK(played.fault->message == "Error: boom");
  CHECK_THAT(played.fault->stack, Contains("game.js:1:") && !Contains("rgc"));
  CHECK(played.frames == 60);
  CHECK(json(play_one(game, replay_of(played, {}), {})) == json(played));
}

TEST_CASE("a rejection that is handled later is no crash", "[games][faults]") {
  const auto game = script_game(R"(const refusal = Promise.reject(1);
    setTimeout(() => refusal.catch(() => state.handled = true), 100))");
  CHECK(state_on_both_paths(game, waiting(30))["handled"] == true);
}

TEST_CASE("muted drawing still throws what real drawing would", "[games][faults]") {
  const std::string call = GENERATE("arc(0, 0, -1, 0, 1)", "drawImage(undefined, 0, 0)");
  const auto game = script_game("document.createElement('canvas').getContext('2d')." + call);
  CHECK(play_one(game, waiting(1)).outcome == outcome::crashed);
}

TEST_CASE("a game that cannot start says why", "[games][faults]") {
  const auto [html, words] = GENERATE(table<std::string, std::string>({
      {"<script>null.x</script>", "TypeError"},
      {"<script>let = = 1</script>", "SyntaxError"},
      {"<script type=module>import './gone.js'</script>", "has no file gone.js"},
      {"<script>GameAgentBridge.register({observe: () => [1]})</script>", "must return an object"},
      {"<script>GameAgentBridge.register({observe: () => window})</script>", "not JSON"},
      {"<script>GameAgentBridge.register({observe() {}, async reset() { throw 'no' }})</script>",
       "no"},
  }));
  const auto played = play_one(page_game(html), waiting(1));
  REQUIRE(played.outcome == outcome::crashed);
  CHECK_THAT(played.fault->message, Contains(words));
}

TEST_CASE("a browser game's error is told with its file and line", "[games][faults]") {
  const auto* loader =
      GENERATE("<script src=part.js></script>", "<script type=module>import './part.js'</script>",
               "<script>import('./part.js')</script>");
  const auto* error = GENERATE("let = = 1", "null.x", "setTimeout(() => { throw 'words' })",
                               "setTimeout(() => JSON.parse('{'))");
  auto game = page_game(loader);
  game.overlay["part.js"] = std::string{"// one\n// two\n"} + error;
  INFO(loader << error);
  CHECK_THAT(message_with_calls(play_one(game, waiting(2), {}).fault.value()),
             Contains("part.js:3:"));
}

TEST_CASE("so is one in a page, or in a Godot game", "[games][faults]") {
  const auto [game, place] = GENERATE(table<game_setup, std::string>({
      {page_game("<p>\n<script>\nlet = = 1</script>"), "index.html:3:"},
      {godot_game("\nfunc _ready(): var = 1"), "main.gd:3"},
      {godot_game("\nfunc _ready(): state.nothing.x = 1"), "main.gd:3"},
  }));
  CHECK_THAT(message_with_calls(play_one(game, waiting(2), {}).fault.value()), Contains(place));
}

TEST_CASE("a missing entry page is the game's fault", "[games][faults]") {
  auto game = page_game("");
  game.entry = "other.html";
  CHECK(play_one(game, waiting(1)).fault.value().message == "the game has no page other.html");
}

TEST_CASE("a game that loops for ever hangs, with its inputs so far", "[games][faults]") {
  const auto [engine, loop] = GENERATE(table<engine_kind, std::string>(
      {{engine_kind::html, "for (;;);"},
       {engine_kind::html, loop_of_promises},
       {engine_kind::html, "(async () => { for (;;) await Promise.resolve(); })()"},
       {engine_kind::godot, "while true: pass"}}));
  const auto game = game_that_after_a_second(engine, {loop, loop});
  auto taken = all_shortcuts();
  // Counting cannot see an `await 0`, and would put the hang a few frames later.
  taken.counted_jobs = loop != loop_of_promises;
  const auto episodes = strict_engine().play({game, taken, {{}, {}}}, {});
  CAPTURE(loop, json(episodes.front().fault));
  REQUIRE(episodes.size() == 1);
  const auto& played = episodes.front();
  REQUIRE(played.outcome == outcome::stuck);
  CHECK(played.fault->kind == finding_kind::hang);
  CHECK(played.fault->message == "a frame of the game did not return within 1.5 s of CPU time");
  CHECK(played.frames == 60);
  CHECK(played.inputs.steps.size() == 3);
  CHECK(json(play_one(game, replay_of(played, {}), {}, strict_engine())) == json(played));
}

TEST_CASE("a hang names the hook, or the start-up, that it is in", "[games][faults]") {
  const auto [code, words] = GENERATE(table<std::string, std::string>({
      {"for (;;);", "start-up did not return"},
      {"GameAgentBridge.register({observe() { for (;;); }})", "observe() did not return"},
      {"GameAgentBridge.register({observe() {}, reset: () => new Promise(() => {})})",
       "reset() returned a promise that did not settle"},
      {"new Promise(() => {}).then(() => GameAgentBridge.register({}))", "never finished loading"},
  }));
  const auto played = play_one(page_game("<script>" + code + "</script>"), waiting(1),
                               all_shortcuts(), strict_engine());
  REQUIRE(played.outcome == outcome::stuck);
  CHECK_THAT(played.fault->message, Contains(words));
}

TEST_CASE("whoever eats the memory is blamed, and the engine plays on", "[games][faults]") {
  auto game = game_that_after_a_second(eat_memory);
  const bool policy_eats = GENERATE(false, true);
  if (policy_eats)
    game.policy = policy_acting(eat_memory);
  const auto played = play_one(game, {}, all_shortcuts(), cramped_engine());
  REQUIRE(played.outcome == (policy_eats ? outcome::policy_error : outcome::crashed));
  CHECK_THAT(played.fault->message, Contains("768 MB of memory"));
  CHECK(played.inputs.steps.size() == (policy_eats ? 0 : 3));
  CHECK_FALSE(play_one(game, waiting(1), all_shortcuts(), cramped_engine()).fault);
}

TEST_CASE("a page that only a shortcut or a picture kills has not crashed", "[games][faults]") {
  const auto by_shortcut = script_game(fmt::format(
      "onkeydown = ({{isTrusted}}) => {{ state.pressed = true; if (!isTrusted) {} }}", eat_memory));
  const auto tapped =
      play_one(by_shortcut, pressing(R"([{"tap": ["a"]}])"), all_shortcuts(), cramped_engine());
  CHECK(json(tapped.fault) == nullptr);
  CHECK(tapped.final_state["pressed"] == true);

  // Its path is only made where something is drawn.
  const auto by_drawing = script_game(
      fmt::format("setTimeout(() => {{ if (/native/.test(Path2D)) {} }}, 50)", eat_memory));
  auto request = waiting(6);
  request.capture = {6};
  const auto filmed = play_one(by_drawing, request, all_shortcuts(), cramped_engine());
  CHECK(json(filmed.fault) == nullptr);
  CHECK(filmed.frames == 6);
  CHECK(filmed.lacks_pictures);
}

TEST_CASE("a Godot game that eats the memory crashes, and the engine plays on", "[games][faults]") {
  const auto game = godot_game(R"(
func _input(_event):
  var hoard := []
  while true: hoard.append("x".repeat(1 << 22)))");
  const auto played =
      play_one(game, pressing(R"([{"tap": ["Space"]}])"), all_shortcuts(), cramped_engine());
  REQUIRE(played.outcome == outcome::crashed);
  CHECK_THAT(played.fault->message, Contains("768 MB of memory"));
  CHECK_FALSE(play_one(game, waiting(1), all_shortcuts(), cramped_engine()).fault);
}

TEST_CASE("a policy that loops for ever is the policy's error", "[games][faults]") {
  const auto [engine, loop] = GENERATE(table<engine_kind, std::string>(
      {{engine_kind::html, "for (;;);"},
       {engine_kind::html, std::string{loop_of_promises} + "; return {action: {}}"},
       {engine_kind::godot, "while true: pass"}}));
  auto game = script_game(engine, {});
  game.policy = policy_acting(engine, {loop, loop});
  const auto played = play_one(game, {}, all_shortcuts(), strict_engine());
  REQUIRE(played.outcome == outcome::policy_error);
  CHECK(played.fault->kind == finding_kind::policy_error);
  CHECK(played.fault->message == "the policy did not return within 1.5 s of CPU time");
}

TEST_CASE("a broken policy is told what is wrong with it", "[games][faults]") {
  const auto acting = [](const std::string& body) { return policy_acting(body).source; };
  const auto [source, words] = GENERATE_COPY(table<std::string, std::string>({
      {"class Policy {\n  act( {\n}", "policy.js:3: SyntaxError"},
      {"export class Policy {}", "plain script"},
      {"class Strategy {}", "must define `class Policy`"},
      {"class Policy {}", "no method act"},
      {acting("state.no.such"), "TypeError"},
      {acting("return new Promise(() => {})"), "never settles"},
      {acting("return {action: {duration_ms: NaN}}"), "duration_ms must be a number"},
  }));
  auto game = script_game("");
  game.policy = script{"policy.js", source};
  const auto played = play_one(game, {});
  REQUIRE(played.outcome == outcome::policy_error);
  CHECK_THAT(played.fault->message, Contains(words));
  CHECK(play_one(game, replay_of(played, {})).outcome == outcome::stopped);
}

TEST_CASE("an invalid decision is told what is wrong with it", "[games][faults]") {
  const auto engine = each_engine();
  const auto [decision, words] = GENERATE(table<std::string, std::string>({
      {"'left'", "must return {action"},
      {"{'action': {'keys': ['Leftish']}}", "\"Leftish\" is not a key"},
      {"{'action': {'key': 'a'}}", "no field \"key\""},
      {"{'action': {'duration_ms': -1}}", "duration_ms must be a number"},
      {"{'action': {'pointer': {'x': 300, 'y': 0}}}", "from 0 to 1"},
  }));
  auto game = script_game(engine, {});
  game.policy = policy_acting(engine, {"return " + decision, "return " + decision});
  const auto played = play_one(game, {});
  REQUIRE(played.outcome == outcome::policy_error);
  CHECK_THAT(played.fault->message, Contains(words));
  CHECK(play_one(game, replay_of(played, {})).outcome == outcome::stopped);
}

TEST_CASE("text that is not Unicode, and deep nesting, harm nothing", "[games][faults]") {
  CHECK(play_one(script_game(R"(state.text = "a\ud800\\ud800")"), waiting(1)).final_state["text"] ==
        "a\uFFFD\\ud800");
  const auto deep = script_game("for (let n = 0; n < 500; n++) state = {state}");
  CHECK(play_one(deep, waiting(1)).outcome == outcome::crashed);
}

TEST_CASE("a stop interrupts play, and the engine plays on", "[games][faults]") {
  std::stop_source stop;
  const auto engine = make_game_engine({.hang_seconds = 600, .trace = [&](std::string_view line) {
                                          if (line.find(R"("type":"play")") != line.npos)
                                            stop.request_stop();
                                        }});
  CHECK_THROWS_WITH(engine->play({script_game("for (;;);"), {}, {waiting(1)}}, stop.get_token()),
                    "interrupted");
  CHECK_FALSE(play_one(script_game(""), waiting(1), {}, *engine).fault);
}

TEST_CASE("an observation may be nested 90 levels deep, and is told if it goes far past that",
          "[games][faults]") {
  const auto nested = [](int levels) {
    const auto code = fmt::format("for (let n = 1; n < {}; n++) state = {{state}};", levels);
    auto request = waiting(1);
    request.watch = {""};
    return play_one(script_game(code), request);
  };
  CHECK_FALSE(nested(90).fault);
  CHECK_THAT(nested(200).fault.value().message, Catch::Contains("90 levels"));
}
