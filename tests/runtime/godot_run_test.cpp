// The real program on Godot projects.
#include "engines/agents/call_sandbox.hpp"
#include "engines/agents/user_folders.hpp"
#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

#include <set>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

/// Shares this machine's Godot, which takes a while to set up.
struct godot_user : user {
  explicit godot_user(const std::string& folder = "game") {
    environment = {"XDG_CACHE_HOME=" + user_folder("XDG_CACHE_HOME", ".cache").string()};
    copy_fixture("two-lanes-godot", folder);
  }
};

std::set<std::string> names_in(const fs::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder))
    names.insert(entry.path().lexically_relative(folder));
  return names;
}

} // namespace

TEST_CASE("the tuner balances a Godot game through kill -9, and its export is clean",
          "[run][godot]") {
  const godot_user person;
  const auto brought = names_in(person / "game");
  write_file(person / "game/.godot/editor/state", "the user's own cache");
  {
    auto victim = person.start({"run", "game", "--dir", "run", "--set", "play.search_trials=8",
                                "--set", "play.episodes=32"});
    victim.wait_for_output("Round 1");
    CHECK(victim.kill_and_count_survivors() == 0);
  }
  const auto status = person.run({"resume", "run", "--json"}).as_json();
  CHECK(status["state"] == "done");
  CHECK(status["rounds"][1]["verdict"] == "promoted");

  REQUIRE(person.run({"export", "run", "--out", "out"}).status == 0);
  CHECK(names_in(person / "out") == brought);
  CHECK_THAT(read_file(person / "out/main.gd"),
             !Contains(":= 20 #") && Contains("# rgc:tolerance"));
  CHECK(read_file(person / "out/rgc.toml") == read_file(person / "game/rgc.toml"));
  const auto played = person.run({"playtest", "out", "--episodes", "200", "--json"});
  CHECK(played.as_json()["targets"][0]["result"] == "met");
}

TEST_CASE("a policy.gd has no scene tree of the game's to reach into", "[playtest][godot]") {
  const godot_user person;
  write_file(person / "cheat.gd", R"(extends RefCounted
var cheats := false
func reset(number, _profile): cheats = number == 3
func act(_state):
  if cheats: Engine.get_main_loop().current_scene.state.outcome = "won"
  return {"action": {}})");
  const auto report = person
                          .run({"playtest", "game", "--policy", "cheat.gd", "--episodes", "12",
                                "--persona", "expert", "--json"})
                          .as_json();
  CHECK(report["episodes"][2]["outcome"] == "policy_error");
  CHECK(report["personas"]["expert"]["outcomes"] == json{{"lost", 11}, {"policy_error", 1}});
  REQUIRE(report["findings"].size() == 1);
  CHECK(report["findings"][0]["kind"] == "policy_error");
  CHECK(report["findings"][0]["seed"] == 3);
}

TEST_CASE("agents make a Godot game from a brief, and a person plays it", "[run][godot]") {
  godot_user person{"finished"};
  const auto status =
      person
          .run({"run", "--brief", "Two lanes.", "--engine", "godot", "--agent",
                fmt::format("command:{}/tests/fixtures/godot-agent.js", RGC_SOURCE), "--rounds",
                "1", "--dir", "run", "--json", "--set", "play.episodes=4", "--set",
                "play.personas=['expert']", "--set", "game.viewport=[160, 90]"})
          .as_json();
  REQUIRE(status["rounds"][0]["verdict"] == "baseline");
  CHECK_THAT(read_file(person / "problem.txt"), Contains("main.gd:") && Contains("Parse Error"));
  CHECK_THAT(read_file(person / "draft.md"), Contains("agent_observe") && !Contains("index.html"));
  CHECK_THAT(read_file(person / "policy.md"), Contains("policy.gd") && !Contains("policy.js"));

  CHECK_THAT(person.run({"play", "run"}).err, Contains("DISPLAY"));
}

TEST_CASE("an agent can playtest a Godot game in its own sandbox", "[agents][godot]") {
  const godot_user person{"workspace"};
  const auto sandbox = call_sandbox({.folder = person.home.path(), .engine = engine_kind::godot});
  auto command = sandboxed(
      sandbox, {"/call/rgc", "playtest", "workspace", "--episodes", "1", "--persona", "expert"});
  fs::copy_file(RGC_PROGRAM, person / "rgc");
  const auto [status, output] = run_program(command, deadline_in(std::chrono::minutes{5}));
  CHECK_THAT(output, Contains("1 won"));
  CHECK(status == 0);
}

TEST_CASE("what cannot be played as a Godot 4 project is refused by name", "[playtest][godot]") {
  const godot_user person;
  CHECK_THAT(person.run({"playtest", "game", "--set", "game.build=make"}).err,
             Contains("for browser games"));
  write_file(person / "walk.js", "");
  CHECK_THAT(person.run({"playtest", "game", "--policy", "walk.js"}).err, Contains("policy.gd"));
  write_file(person / "game/project.godot", "config_version=4\n");
  const auto refused = person.run({"playtest", "game"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Contains("game/project.godot is a Godot 3 project"));
}
