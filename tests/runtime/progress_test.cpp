#include "engines/sandbox/files.hpp"
#include "tests/support/program.hpp"

#include <catch2/catch.hpp>

#include <csignal>

namespace rgc::testing {
namespace {

/// A game whose policy takes `seconds` of real time for an episode, from seed `from` on.
struct user_of_slow_game : user {
  user_of_slow_game(int from, double seconds) {
    copy_fixture("two-lanes", "game");
    fs::remove(*this / "game/policy.js");
    write_file(*this / "game/policy.py", fmt::format(R"(import time
class Policy:
    def reset(self, seed, profile):
        time.sleep({} if seed >= {} else 0)
    def act(self, state):
        return {{"action": {{"duration_ms": 1000}}}}
)",
                                                     seconds, from));
  }
};

} // namespace

TEST_CASE("through a pipe, a playtest counts what was asked for, and an interrupt keeps it",
          "[progress]") {
  const user_of_slow_game person{3, 2};
  auto running = person.start(
      {"playtest", "game", "--episodes", "100", "--jobs", "1", "--out", "out", "--json"});
  running.wait_for_output(" of 100 episodes · about ");
  running.signal(SIGINT);
  const auto ended = running.wait();
  CHECK(ended.status == 2);
  CHECK_THAT(ended.err, Catch::Contains("Interrupted after"));
  const auto saved = json::parse(read_file(person / "out/playtest.json"));
  CHECK(saved == ended.as_json());
  CHECK(saved["complete"] == false);
  REQUIRE_FALSE(saved["episodes"].empty());
  CHECK(saved["personas"]["casual"]["episodes"] == saved["episodes"].size());
  CHECK(fs::exists(person / "out/trajectories/casual-1.jsonl"));
}

TEST_CASE("a playtest prints and saves its numbers before it takes pictures", "[progress]") {
  const user person;
  person.copy_fixture("two-lanes", "game");
  // Only a replay with real input is slow.
  write_file(person / "game/slow.js", "addEventListener('keydown', ({isTrusted}) => { if "
                                      "(isTrusted) for (let count = 0; count < 2e8; count++); })");
  auto running = person.start({"playtest", "game", "--episodes", "4", "--out", "out", "--set",
                               "game.preload=game/slow.js"});
  running.wait_for_output("win rate");
  const auto saved = json::parse(read_file(person / "out/playtest.json"));
  CHECK(saved["episodes"].size() == 4);
  CHECK(saved["complete"] == false);
  CHECK_FALSE(fs::exists(person / "out/episodes"));
  running.wait();
  CHECK(json::parse(read_file(person / "out/playtest.json"))["complete"] == true);
}

TEST_CASE("status says how far a stage is and the time left, and no longer once it has stopped",
          "[progress]") {
  const user_of_slow_game person{0, 0.5};
  auto running = person.start({"run", "game", "--dir", "run", "--set", "play.episodes=200"});
  running.wait_for_output("Round 0");
  json status;
  wait_until([&] {
    status = person.run({"status", "run", "--json"}).as_json();
    return value_at(status, "progress.episodes") == 200 &&
           value_at(status, "progress.seconds_left") > 1;
  });
  CHECK_THAT(status["reason"].get<std::string>(),
             Catch::Matches(R"(round 0: playing · \d+ of 200 episodes · about \S+ left)"));
  running.kill_and_count_survivors();
  CHECK(person.run({"status", "run", "--json"}).as_json()["progress"] == nullptr);
}

} // namespace rgc::testing
