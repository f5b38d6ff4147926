#include "tests/support/sample_games.hpp"

#include "engines/games/engine_support.hpp"
#include "engines/sandbox/files.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {

game_engine& shared_engine() {
  static const auto engine = make_game_engine({.hang_seconds = 30});
  return *engine;
}

game_setup page_game(const std::string& html) {
  static const scratch_folder empty;
  return {.folder = empty.path(), .overlay = {{"index.html", "<!doctype html>" + html}}};
}

game_setup script_game(const std::string& code, const std::string& markup) {
  auto game = page_game("<body style='margin: 0'>" + markup + R"(<script>
    var state = {};
    GameAgentBridge.register({observe: () => state});
    </script><script src="game.js"></script>)");
  game.overlay["game.js"] = code;
  return game;
}

game_setup godot_game(const std::string& code) {
  auto game = page_game("");
  game.engine = engine_kind::godot;
  game.viewport = {160, 90};
  game.overlay = {{"main.gd", "extends Node2D\n" + code +
                                  "\nvar state := {}\nfunc agent_observe(): return state\n"}};
  for (const auto* name : {"project.godot", "main.tscn"})
    game.overlay[name] = read_file(fs::path{RGC_SOURCE} / "tests/fixtures/walker-godot" / name);
  return game;
}

engine_kind each_engine() {
  const auto engine = GENERATE(engine_kind::html, engine_kind::godot);
  UNSCOPED_INFO(name_of(engine));
  return engine;
}

game_setup script_game(engine_kind engine, const bilingual& code) {
  return engine == engine_kind::godot ? godot_game(code.gdscript) : script_game(code.javascript);
}

game_setup fixture_game(const std::string& name, engine_kind engine) {
  const auto folder = fs::path{RGC_SOURCE} / "tests/fixtures" /
                      (engine == engine_kind::godot ? name + "-godot" : name);
  game_setup game{.engine = engine, .folder = folder};
  if (const auto policy = usual_script_name(engine, "policy"); fs::exists(folder / policy))
    game.policy = script{policy, read_file(folder / policy)};
  return game;
}

script policy_acting(engine_kind engine, const bilingual& body) {
  if (engine == engine_kind::html)
    return policy_acting(body.javascript);
  return {"policy.gd", "var turn := -1\nfunc act(state):\n  turn += 1\n  " + body.gdscript};
}

script policy_acting(const std::string& body) {
  return {"policy.js", "class Policy { reset() {} act(state) { " + body + " } }"};
}

episode_request pressing(std::string_view actions) {
  input_record inputs{.actions = json::parse(actions).get<std::vector<action>>()};
  for (int index = 0; index < std::ssize(inputs.actions); ++index)
    inputs.steps.emplace_back(0, index);
  return {.seed = seed{1}, .inputs = inputs};
}

episode_request waiting(int frames) {
  return pressing(fmt::format(R"([{{"duration_ms": {}}}])", frames * 1000.0 / frames_per_second));
}

episode_request replay_of(const episode& played, episode_request request) {
  request.inputs = played.inputs;
  request.handicap = {};
  return request;
}

episode play_one(const game_setup& game, const episode_request& request, const shortcuts& taken,
                 game_engine& engine) {
  const auto episodes = engine.play({game, taken, {request}}, {});
  REQUIRE(episodes.size() == 1);
  return episodes.front();
}

json state_on_both_paths(const game_setup& game, const episode_request& request) {
  const auto fast = play_one(game, request);
  const auto faithful = play_one(game, request, {});
  CHECK(json(fast.fault) == nullptr);
  CHECK(json(faithful.fault) == nullptr);
  CHECK(fast.final_state == faithful.final_state);
  CHECK(fast.digest == faithful.digest);
  return faithful.final_state;
}

} // namespace rgc::test
