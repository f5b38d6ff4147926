// One table of what a policy may return, which both engines must take alike.
#include "tests/support/sample_games.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {
namespace {

struct action_case {
  /// As JSON.
  std::string asked;
  /// The action that is played, as JSON, or else words of the error.
  std::string result;
};

std::vector<action_case> action_cases() {
  std::string emoji;
  for (int count = 0; count < 1000; ++count)
    emoji += "\U0001F600";
  const auto typing = [](const std::string& text) { return json{{"text", text}}.dump(); };
  return {
      {R"({})", "{}"},
      {R"({"duration_ms": null})", "{}"},
      {R"({"keys": null, "tap": null, "text": null, "pointer": null, "wheel": null})", "{}"},
      {R"({"pointer": false, "wheel": false})", "{}"},
      {R"({"pointer": 0, "wheel": 0})", "{}"},
      {R"({"pointer": "", "wheel": ""})", "{}"},
      {R"({"duration_ms": 0})", R"({"duration_ms": 0})"},
      {R"({"keys": ["a", "a", "é"]})", R"({"keys": ["a", "é"]})"},
      {R"({"tap": ["\u200b"]})", R"({"tap": ["\u200b"]})"},
      {R"({"wheel": {"y": 5, "x": null}})", R"({"wheel": {"y": 5}})"},
      {R"({"pointer": {"x": 1, "y": 0, "button": null, "phase": null}})",
       R"({"pointer": {"x": 1}})"},
      {typing(emoji), typing(emoji)},
      {typing(std::string(1001, 'a')), "at most 1000 characters"},
      {typing(std::string(1001, '\x7f')), "at most 1000 characters"},
      {R"([])", "must be an object"},
      {R"("left")", "must be an object"},
      {R"(false)", "must return {action"},
      {R"({"duration": 5})", R"(it has no field "duration")"},
      {R"({"constructor": null})", R"(it has no field "constructor")"},
      {R"({"pointer": {"x": 0, "y": 0, "buton": "right"}})", R"(pointer has no field "buton")"},
      {R"({"wheel": {"deltaY": 100}})", R"(wheel has no field "deltaY")"},
      {R"({"duration_ms": "100"})", "duration_ms must be a number"},
      {R"({"duration_ms": false})", "duration_ms must be a number"},
      {R"({"keys": "a"})", "keys must be a list"},
      {R"({"tap": false})", "tap must be a list"},
      {R"({"keys": [""]})", "is not a key"},
      {R"({"keys": ["\u007f"]})", "is not a key"},
      {R"({"text": 5})", "text must be a string"},
      {R"({"pointer": true})", "from 0 to 1"},
      {R"({"pointer": [0.5, 0.5]})", "from 0 to 1"},
      {R"({"pointer": {"x": 0, "y": 0, "button": 1}})", "pointer.button must be"},
      {R"({"pointer": {"x": 0, "y": 0, "button": "none", "phase": "up"}})", "needs a button"},
      {R"({"wheel": 100})", "wheel must be"},
      {R"({"wheel": [0, 100]})", "wheel must be"},
      {R"({"wheel": {"y": "1"}})", "wheel must be"},
  };
}

/// Its policy returns the JSON that its profile holds.
game_setup game_with_parrot(engine_kind engine) {
  auto game = script_game(engine, {});
  game.policy = engine == engine_kind::html
                    ? script{"policy.js", "class Policy { reset(_, text) { this.text = text; } "
                                          "act() { return JSON.parse(this.text); } }"}
                    : script{"policy.gd", "var text\nfunc reset(_seed, given): text = given\n"
                                          "func act(_state): return JSON.parse_string(text)"};
  return game;
}

} // namespace

TEST_CASE("both engines play or refuse each action alike", "[games][actions]") {
  const auto cases = action_cases();
  play_job job{game_with_parrot(each_engine()), all_shortcuts()};
  for (const auto& each : cases)
    job.episodes.push_back({.profile = R"({"action": )" + each.asked + "}", .max_frames = 1});
  const auto episodes = shared_engine().play(job, {});
  REQUIRE(episodes.size() == cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto& [asked, result] = cases[index];
    const auto& played = episodes[index];
    INFO(asked.substr(0, 100));
    if (result.starts_with('{')) {
      CHECK(json(played.fault) == nullptr);
      CHECK(json(played.inputs.actions) == json::array({json::parse(result).get<action>()}));
    } else {
      CHECK(played.outcome == outcome::policy_error);
      CHECK_THAT(played.fault.value_or(fault{}).message, Catch::Contains(result));
    }
  }
}

TEST_CASE("neither engine takes NaN for a field that was left out", "[games][actions]") {
  const auto engine = each_engine();
  auto game = script_game(engine, {});
  game.policy = policy_acting(
      engine, {"return {action: {duration_ms: NaN}}", "return {'action': {'duration_ms': NAN}}"});
  CHECK_THAT(play_one(game, {}).fault.value().message,
             Catch::Contains("duration_ms must be a number"));
}

TEST_CASE("both engines take the same decisions for the end of play", "[games][actions]") {
  const auto game = game_with_parrot(each_engine());
  for (const auto* decision : {R"({"done": 1})", R"({"action": false, "done": true})"})
    CHECK(play_one(game, {.profile = decision}).outcome == outcome::stopped);
}

TEST_CASE("both engines read the same actions from what a game offers", "[games][actions]") {
  const std::string offers = R"([null, 7, {"text": ""}, {"pointer": false}, {"keys": "a"}, "KeyA",
    {"tap": ["KeyB"], "wheel": 0, "duration_ms": null, "label": "b"},
    {"pointer": {"x": 1, "y": 1, "label": "c"}}])";
  const auto game = script_game(
      each_engine(), {"state.actions = " + offers, "func _ready(): state.actions = " + offers});
  const auto played =
      play_one(game, {.inputs = input_record{.steps = {{0, -1}, {0, -2}, {0, -3}, {0, -4}}}});
  CHECK(json(played.inputs.actions) == json(std::vector<action>{{.tap = {"KeyA"}},
                                                                {.tap = {"KeyB"}},
                                                                {.pointer = pointer_input{1, 1}}}));
  CHECK(played.inputs.steps.at(3).second == 0);
}

} // namespace rgc::test
