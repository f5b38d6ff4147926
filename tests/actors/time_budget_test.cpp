#include "actors/audit/audit.hpp"
#include "actors/playtest/playtest_plan.hpp"
#include "actors/rules/clear_answers.hpp"
#include "actors/rules/personas.hpp"
#include "messages/profile.hpp"
#include "tests/support/simulated_run.hpp"
#include "tests/support/stored_run.hpp"

#include <catch2/catch.hpp>

using namespace rgc;
using namespace rgc::testing;

namespace {

/// A run with default counts on one worker, whose every episode takes `seconds`.
struct timed_run : simulated_run {
  explicit timed_run(double seconds) {
    settings.play.episodes.reset();
    engines = [this, seconds] {
      return simulated_engine([this, seconds](const json& numbers, double clumsiness, double luck) {
        // The check, which has no policy, meets no crash.
        auto played = usual_rule(clumsiness < 100 ? numbers : json::object(), clumsiness, luck);
        played.engine_seconds = seconds;
        ++episodes_played;
        return played;
      });
    };
  }

  void ask_for_a_search() {
    settings.tuning = {{"game.json"}, {{"difficulty", {0, 20}}}};
    script["design"] = [](const agent_call&, json& answer) {
      answer["balance"] = std::vector<target>{{"casual.win_rate", 0.2, 0.6}};
    };
  }

  json last(const std::string& type) const { return events_of(type).back(); }

  std::atomic<int> episodes_played = 0;
};

int episodes_in(const json& side) {
  return side["report"].get<play_report>().episodes();
}

} // namespace

TEST_CASE("a light game gets the usual count, and a heavy one what its time allows", "[minutes]") {
  const auto [seconds, fewest, most] =
      GENERATE(table<double, int, int>({{0.01, 100, 100}, {4, 12, 25}, {100, 2, 2}}));
  timed_run run{seconds};
  // No count would decide this one.
  run.settings.targets.push_back({"expert.win_rate", 0, 0.99});
  run.settings.play.max_episodes = 100;
  run.carry_on();
  const auto measured = run.last("rollouts_measured");
  CHECK(episodes_in(measured["candidate"]) >= fewest);
  CHECK(episodes_in(measured["candidate"]) <= most);
  CHECK(measured["batches"].back() == episodes_in(measured["opponent"]));
  CHECK_FALSE(audit_failure_of(run.folder()));
}

TEST_CASE("a count that the user sets outranks the time", "[minutes]") {
  timed_run run{100};
  run.settings.play.episodes = 40;
  run.carry_on();
  CHECK(episodes_in(run.last("rollouts_measured")["candidate"]) == 40);
}

TEST_CASE("with time left, play stops once the targets or a new fault are clear", "[minutes]") {
  timed_run run{1.2};
  const bool breaks_the_game = GENERATE(false, true);
  run.settings.method.repairs = 0;
  if (breaks_the_game)
    run.script["draft"] = [](const agent_call& call, json&) {
      simulated_run::edit_game(call, {{"crashes", 1.0}});
    };
  const auto state = run.carry_on();
  const auto batches = run.last("rollouts_measured")["batches"];
  CHECK(batches == (breaks_the_game ? json{2, 6, 18} : json{2, 6, 18, 54}));
  CHECK(state.history.back().verdict == (breaks_the_game ? verdict::rejected : verdict::promoted));
}

TEST_CASE(
    "a true rate on the edge of its band is seldom called clear, however often it is looked at",
    "[minutes]") {
  constexpr int trials = 400;
  std::mt19937 random{1};
  int called_clear = 0;
  for (int trial = 0; trial < trials; ++trial) {
    std::vector<episode_summary> episodes;
    bool is_clear = false;
    for (int look = 1; look <= 20 && !is_clear; ++look) {
      for (int more = 0; more < 5; ++more)
        episodes.push_back({.outcome = random() % 2 == 0 ? outcome::won : outcome::lost});
      is_clear = targets_are_clear({{"expert.win_rate", 0.5, 1}}, episodes, look);
    }
    called_clear += is_clear ? 1 : 0;
  }
  CHECK(called_clear <= trials / 20);
  CHECK(targets_are_clear({{"expert.win_rate", 0.5, 1}},
                          std::vector(12, episode_summary{.outcome = outcome::won}), 1));
}

TEST_CASE("choosing between policies takes a small share, and proves the shortcuts once",
          "[minutes]") {
  timed_run run{4};
  run.script["policy"] = [](const agent_call& call, json&) {
    write_file(call.folder / "workspace/policy.js", "broken");
  };
  run.carry_on();
  CHECK(run.last("policies_chosen")["batches"] == json{2});
  CHECK(run.last("policies_chosen")["candidate"] == run.last("run_started")["kit"]);
  INFO("the one proof of its own is round 0's");
  CHECK(run.events_of("shortcuts_proven").size() == 1);
}

TEST_CASE("the Designer is told what an episode and a search cost", "[minutes]") {
  timed_run run{4};
  json cost;
  run.script["design"] = [&](const agent_call& call, json&) {
    cost = simulated_run::input(call, "limits.json")["cost_of_play"];
  };
  run.carry_on();
  CHECK(cost["most_seconds_per_episode"] == 4);
  CHECK(cost["minutes_for_a_search"] == run.settings.play.minutes);
  CHECK(cost["episodes_that_a_search_can_afford"] == 68);
}

TEST_CASE("a search keeps to its time, and still finds its band", "[minutes][tuner]") {
  timed_run run{2};
  run.ask_for_a_search();
  run.carry_on();
  const auto found = run.last("candidate_balanced");
  CHECK(found["episodes"].get<int>() * 2 <= run.settings.play.minutes * 60);
  CHECK(found["episodes"] >= 60);
  INFO("a casual player wins 40% at 7.4");
  CHECK(found["changes"].at(0)["to"].get<double>() == Approx(7.4).margin(1));
}

TEST_CASE("a search that was stopped plays none of its trials again", "[minutes][tuner]") {
  timed_run run{2};
  run.ask_for_a_search();
  run.carry_on();
  const auto whole = run.events();
  const auto steps = run.events_of("search_advanced");
  const auto found = run.last("candidate_balanced");
  const auto end = std::ranges::find(whole, found) - whole.begin();

  const auto episodes_after_stop = [&](std::ptrdiff_t events_kept) {
    run.restore({whole.begin(), whole.begin() + events_kept});
    run.episodes_played = 0;
    run.carry_on();
    CHECK(run.events_of("search_advanced") == steps);
    CHECK(run.last("candidate_balanced") == found);
    return run.episodes_played.load();
  };
  const int from_the_start = episodes_after_stop(end - std::ssize(steps));
  CHECK(episodes_after_stop(end) == from_the_start - found["episodes"].get<int>());
  CHECK(episodes_after_stop(end - std::ssize(steps) / 2) < from_the_start);
}

TEST_CASE("the first playable build is the best version before its search begins",
          "[minutes][tuner]") {
  timed_run run{0.01};
  run.game.reset();
  run.ask_for_a_search();
  const bool numbers_break_it = GENERATE(false, true);
  run.script["draft"] = [](const agent_call& call, json&) {
    simulated_run::edit_game(call, {{"difficulty", 1}});
  };
  run.script["policy"] = [](const agent_call& call, json&) {
    write_file(call.folder / "workspace/policy.js", "class Policy {}");
  };
  // It strikes only the novice, whom this search does not play.
  run.settings.targets.clear();
  run.engines = [&] {
    return simulated_engine([&](json numbers, double clumsiness, double luck) {
      numbers["crashes"] =
          numbers_break_it && numbers["difficulty"] != 1 && clumsiness == 12 ? 1 : 0;
      return usual_rule(numbers, clumsiness, luck);
    });
  };
  const auto state = run.carry_on();
  const auto kept = run.last("candidate_kept")["version"].get<version_id>();
  CHECK(verdicts_of(state) == std::vector{verdict::baseline});
  CHECK((state.best.value().version == kept) == numbers_break_it);
  CHECK(state.first.value().version == state.best->version);
  CHECK(state.best->measured.value().report.faulty_episodes() == 0);
  CHECK_FALSE(audit_failure_of(run.folder()));

  run_state at_the_search;
  for (const auto& each : run.events()) {
    if (each["type"] == "search_advanced")
      break;
    fold(at_the_search, decode_event(each), {});
  }
  CHECK(at_the_search.best.value().version == kept);
}

TEST_CASE("scenarios get every fourth seed and a short limit, and all get their turn",
          "[scenario]") {
  playtest_plan plan{.personas = all_of_enum<persona>(),
                     .profiles = {"one", "two"},
                     .stretch_frames = 72'000,
                     .scenario_frames = 1800};
  plan.game.policy.emplace();
  for (int number = 0; number < 10; ++number)
    plan.profiles.push_back(fmt::format("one@{}", number));
  std::map<std::string, int> counts;
  for (const auto slot : slots_of(plan, 0, 16)) {
    const auto request = request_for(plan, slot);
    ++counts[request.scenario.empty() ? request.profile : request.scenario];
    CHECK(request.stretch_frames == (request.scenario.empty() ? 72'000 : 1800));
    CHECK(replay_request(plan, slot, {}).scenario == request.scenario);
  }
  CHECK(counts.size() == plan.profiles.size());
  CHECK(counts["one"] == 18);
  CHECK(counts["two"] == 18);
}
