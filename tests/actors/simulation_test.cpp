// The real actors and journal, under faults that a seed picks. `tests/bench/run simulation` sets
// RGC_SEEDS and RGC_FIRST_SEED for a longer soak.
#include "engines/environment.hpp"
#include "messages/text.hpp"
#include "tests/support/fault_simulation.hpp"

#include <catch2/catch.hpp>

#include <deque>

using namespace rgc;
using namespace rgc::testing;

namespace {

void story_of_a_repair(simulated_run& run) {
  run.script["draft"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"crashes", 1}});
  };
  run.script["repair"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"crashes", 0}});
  };
}

void story_of_a_brief(simulated_run& run) {
  run.game.reset();
  run.settings.rounds = 2;
  run.script["review"] = [](const agent_call& call, json& answer) {
    answer["winner"] = simulated_run::side_with_more_coins(call) == "A" ? "B" : "A";
  };
}

void story_of_a_second_try(simulated_run& run) {
  run.policy = "weak";
  run.script["design"] = [](const agent_call& call, json& answer) {
    if (!fs::exists(call.folder / "inputs/last-try.txt"))
      answer = json::object();
  };
}

unsigned number_from_environment(const char* name, unsigned usual) {
  return static_cast<unsigned>(number_in(variable(name)).value_or(usual));
}

} // namespace

TEST_CASE("whatever fails, a run journals the same results and repeats no receipted call",
          "[simulation]") {
  std::deque<fault_simulation> stories;
  for (const auto story : {story_of_a_repair, story_of_a_brief, story_of_a_second_try})
    stories.emplace_back([&](simulated_run& run) {
      run.settings.play.episodes = 4;
      story(run);
    });
  using enum verdict;
  REQUIRE(stories[0].verdicts() == std::vector{baseline, promoted});
  REQUIRE(stories[1].verdicts() == std::vector{baseline, rejected});
  REQUIRE(stories[2].verdicts() == std::vector{baseline, promoted});

  const auto first = number_from_environment("RGC_FIRST_SEED", 0);
  const auto seeds = number_from_environment("RGC_SEEDS", 300);
  const auto count = static_cast<unsigned>(stories.size());
  for (auto seed = first; seed < first + seeds; ++seed) {
    CAPTURE(seed);
    CHECK_THAT(stories[seed % count].trial(seed / count), Catch::Equals(""));
  }
  const bool is_soak = !variable("RGC_SEEDS").empty();
  for (const auto& story : stories)
    CHECK((is_soak || story.boundaries() <= seeds / count));
  for (const auto kind : all_of_enum<mishap>()) {
    const int times = stories[0].struck[kind] + stories[1].struck[kind] + stories[2].struck[kind];
    if (is_soak)
      fmt::print("{:16} {}\n", name_of(kind), times);
    else
      CHECK(times > 0);
  }
}
