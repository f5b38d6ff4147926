// The real program, with small stand-ins for the benchmarks' checkouts.
#include "engines/agents/call_sandbox.hpp"
#include "engines/games/godot/godot_program.hpp"
#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/benchmarks/task_folder.hpp"
#include "store/file_tree.hpp"
#include "store/journal.hpp"
#include "tests/support/model_server.hpp"
#include "tests/support/program.hpp"
#include "tests/support/sample_call.hpp"
#include "tests/support/scripted_roles.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;
using Catch::Contains;

namespace {

constexpr auto hidden_words = "the-hidden-words";

void write_gameasg_task(const fs::path& checkout, const std::string& name, const json& l2_checks) {
  write_file(checkout / "task" / name / "target.md", "\xEF\xBB\xBFWalk to the light.\r\n");
  write_file(checkout / "task" / name / "game-spec.md", "It has a light.");
  write_file(checkout / "task" / name / "tdd.md", "The public contract.");
  write_file(checkout / "tests" / name / "checks.json",
             json{{"texts", {"</html>", "edition = 2"}}, {"note", hidden_words}}.dump());
  write_file(checkout / "tests" / name / "checks.js",
             json{{"checks", l2_checks}, {"note", hidden_words}}.dump());
}

fs::path write_gamecraft_task(const fs::path& checkout, const std::string& name) {
  auto task = checkout / "tasks" / name;
  write_file(task / "task.toml", "[task]\n");
  write_file(task / "instruction.md", "# Doors\n\n## Core Vision\n\nOpen doors.\n\n## Assets\n\nAt "
                                      "/workspace.\n\n## Demos\n\n### Scenarios\n\nShip traces.\n");
  write_file(
      task / "tests/rubric.json",
      json{{"reward", 0.4},
           {"variables", {{"BUILD", 1}, {"M1", 1}, {"M2", 0.5}, {"D1", 0.2}, {"V1", 0}, {"A1", 1}}},
           {"note", hidden_words}}
          .dump());
  write_file(task / "solution/solve.sh", hidden_words);
  return task;
}

/// Prints every file that holds the hidden words, which are not in the command's own text.
std::string search_for_hidden(const fs::path& checkout) {
  return fmt::format("grep -rsh 'the-hidden''-words' /call /tmp /opt/rgc/masked-proc {}; ",
                     checkout.string());
}

} // namespace

TEST_CASE("a batch of GameASG tasks is made without their checks, and scored with them",
          "[benchmarks]") {
  user person;
  person.copy_fixture("benchmarks/gameasg", "bench");
  const auto check = [](const char* level, const char* status) {
    return json{{"level", level}, {"status", status}};
  };
  write_gameasg_task(person / "bench", "walk",
                     {check("P0", "PASS"), check("P1", "PASS"), check("P1", "NOT_APPLICABLE"),
                      check("P2", "FAIL"), check("P2", "PASS")});
  write_gameasg_task(person / "bench", "broken", json::array());
  write_file(person / "bench/task/broken/tdd.md", "");
  const model_server server{[&](const http_request& request) {
    const auto step = next_step_in(request.body);
    return step.answer ? answers(*step.answer)
                       : runs(search_for_hidden(person / "bench") + "cat inputs/task/tdd.md\n" +
                              step.command);
  }};
  person.environment = {fmt::format("{}={}", dummy_key_variable, dummy_key)};
  const auto agent = server.choice_for("chat");
  write_file(
      person / "agent.toml",
      fmt::format("assets.kit = false\nplay.episodes = 4\n[agents.default]\nagent = 'openai'\n"
                  "api = 'chat'\nmodel = '{}'\nbase_url = '{}'\nkey_variable = '{}'\n",
                  agent.model, agent.base_url, agent.key_variable));
  const auto batch = person.run({"batch", "bench/task/walk", "bench/task/broken", "--dir", "runs",
                                 "--rounds", "2", "--config", "agent.toml"});
  INFO(batch.out << batch.err);
  std::string sent;
  for (const auto& request : server.requests())
    sent += request.body;
  CHECK(mentions_any(sent, {"The public contract."}));
  CHECK(mentions_any(sent, {"an entry for GameASG-Bench"}));
  CHECK_FALSE(mentions_any(sent, {hidden_words}));
  const journal log{person / "runs/walk", open_as::reader};
  for (const auto* name : {"checks.json", "checks.js"})
    CHECK_THROWS(log.blobs().get({sha256(read_file(person / "bench/tests/walk" / name))}));
  REQUIRE(person.run({"export", "runs/walk", "--out", "game"}).status == 0);
  CHECK_THAT(read_file(person / "game/rgc.toml"),
             Contains("1280") && Contains(R"("Walk to the light.")"));

  const words score{"score", "runs", "--checkout", "bench", "--out", "scores"};
  const auto scored = person.run(score + words{"--json"});
  INFO(scored.err);
  REQUIRE(scored.status == 0);
  const auto rounds = scored.as_json()["rounds"];
  CHECK(rounds[0]["figures"]["Strict success"] == 0);
  CHECK(rounds[0]["figures"]["L1 mean"] == 25);
  CHECK(rounds[1] == json::parse(R"({"round": 2, "tasks": 2, "evaluated": 1, "families": {},
    "figures": {"Strict success": 50, "L1 mean": 50, "L2 mean": 37.5, "L2 P0": 100, "L2 P1": 100,
                "L2 P2": 50}})"));
  const auto again = person.run(score);
  CHECK_THAT(again.err, !Contains("evaluating"));
  CHECK_THAT(again.out, Contains("computed by rgc") && Contains("tdd.md is empty"));
  CHECK(journal{person / "runs/walk", open_as::reader}.head().events == log.head().events);
  CHECK(person.run({"score", "runs", "--checkout", "bench", "--out", "runs/walk/scores"}).status ==
        2);
  CHECK_THAT(person.run({"playtest", "bench/task/walk"}).err, Contains("rgc run"));
}

TEST_CASE("a GameCraft task gives its game and its art to agents, and nothing hidden",
          "[benchmarks]") {
  const scratch_folder checkout;
  const auto task = read_task(write_gamecraft_task(checkout.path(), "puzzle-doors"));
  CHECK(task.tables == json::parse(R"({"brief": "# Doors\n\n## Core Vision\n\nOpen doors.",
                                       "game": {"engine": "godot", "viewport": [1280, 720]}})"));
  asset_settings assets;
  prepare_assets(task, assets);
  CHECK(assets.library.empty());
  write_file(checkout.path() / "assets/library/door.txt", "a-painted-door");
  prepare_assets(task, assets);
  CHECK(assets.library == checkout.path() / "assets");

  sample_call builder;
  builder.call.shown_folders = {art_pools_in(assets).front()};
  const auto seen =
      run_program(sandboxed(call_sandbox(builder.call),
                            {"sh", "-c", search_for_hidden(checkout.path()) + "cat $0/library/*",
                             assets.library}),
                  deadline_in(std::chrono::minutes{2}));
  CHECK(seen.output == "a-painted-door");

  assets.library = checkout.path();
  CHECK_THROWS_WITH(prepare_assets(task, assets), Contains("would see the task's hidden"));
  fs::remove(task.path / "instruction.md");
  fs::create_symlink("tests/rubric.json", task.path / "instruction.md");
  CHECK_THROWS_AS(read_task(task.path), input_error);
}

TEST_CASE("a Godot game is scored by GameCraft's verifier, and never by its stub", "[benchmarks]") {
  user person;
  person.copy_fixture("benchmarks/gamecraft", "bench");
  write_file(person / ".config/rgc/config.toml",
             "engines.godot = " + json_text(require_godot("", {}).path.string()));
  person.copy_fixture("doors-godot", "game");
  write_gamecraft_task(person / "bench", "puzzle-doors");
  write_gamecraft_task(person / "bench", "horror-never-run");
  REQUIRE(person
              .run({"run", "game", "--dir", "run", "--rounds", "0", "--agent", "inbox", "--set",
                    "play.episodes=2", "--set", "play.personas=expert"})
              .status == 0);
  const words score{"score", "run",     "--checkout", "bench", "--task", "puzzle-doors",
                    "--out", "results", "--tasks",    "all",   "--json"};
  CHECK_THAT(person.run(score).err, Contains("--judge"));

  const auto stub = person.run(score + words{"--judge", "stub"});
  INFO(stub.err);
  REQUIRE(stub.status == 0);
  CHECK(stub.as_json()["rounds"][0]["figures"] == nullptr);
  const auto replayed = stub.as_json()["tasks"][1];
  CHECK(replayed["summary"] == "built, 2 demos replayed");
  CHECK(replayed["figures"] == nullptr);
  const fs::path entry = replayed["folder"].get<std::string>() + "/entry";
  CHECK(fs::exists(entry / ".godot/global_script_class_cache.cfg"));
  CHECK_FALSE(fs::exists(entry / "policy.gd"));
  CHECK(files_holding(entry / "demo_outputs", R"("scenario": "attic")").size() == 1);

  person.environment.emplace_back("OPENAI_API_KEY=dummy");
  const auto judged = person.run(score + words{"--judge", "openai"}).as_json();
  CHECK(judged["rounds"][0]["figures"] == json::parse(R"({"Overall": 20, "Mechanics": 37.5,
                                                          "Depth": 10, "Visuals": 0, "Art": 50})"));
  CHECK(judged["rounds"][0]["families"]["puzzle"]["Overall"] == 40);
  CHECK(judged["tasks"][1]["errors"].empty());
  CHECK_THAT(read_file(judged["tasks"][1]["folder"].get<std::string>() + "/result/build.log"),
             Contains("key: false") && Contains("rubric: false"));
}
