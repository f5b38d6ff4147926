#include "actors/rules/goals.hpp"
#include "actors/rules/personas.hpp"
#include "actors/rules/play_statistics.hpp"
#include "actors/rules/policy_choice.hpp"
#include "actors/rules/statistics.hpp"

#include <catch2/catch.hpp>

#include <numeric>

using namespace rgc;

namespace {

std::vector<episode_summary> episodes_with(int wins, int count) {
  std::vector<episode_summary> episodes;
  episodes.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index)
    episodes.push_back(
        {.outcome = index < wins ? outcome::won : outcome::lost, .digest = std::to_string(index)});
  return episodes;
}

/// One second for each value of "lives", with an event during each second in `hits`.
episode episode_of(const std::vector<int>& lives, const std::vector<int>& hits) {
  episode played{.inputs = {{action{.duration_ms = 1000}}}};
  for (const int value : lives) {
    played.frames = static_cast<int>(played.inputs.steps.size()) * frames_per_second;
    played.inputs.steps.emplace_back(0, 0);
    if (played.samples.empty() || played.samples.back().values[0] != value)
      played.samples.push_back({played.frames, {value}});
  }
  for (const int second : hits)
    played.events.push_back({second * frames_per_second - 20, "hit"});
  return played;
}

} // namespace

TEST_CASE("intervals and tests agree with their textbook values", "[rules]") {
  CHECK(wilson_interval(3, 3)[0] == Approx(0.4385).margin(1e-4));
  CHECK(wilson_interval(3, 3)[1] == 1);
  CHECK(wilson_interval(62, 100)[0] == Approx(0.5221).margin(1e-4));
  CHECK(wilson_interval(62, 100)[1] == Approx(0.7090).margin(1e-4));
  CHECK(paired_p_value(5, 0) == Approx(1.0 / 32));
  CHECK(paired_p_value(9, 1) == Approx(11.0 / 1024));
  CHECK(paired_p_value(0, 0) == 1);
  std::vector<double> ranks(100);
  std::iota(ranks.begin(), ranks.end(), 1);
  CHECK(quantile_of(ranks, 0.5) == 50.5);
  CHECK(quantile_interval(ranks, 0.5) == interval{40, 61});
  CHECK_FALSE(quantile_interval({1, 2, 3, 4, 5}, 0.5));
}

TEST_CASE("a target is met or missed only when its whole interval says so", "[rules]") {
  const auto result = [](int wins) {
    return report_on(episodes_with(wins, 100), {{"expert.win_rate", 0.85, 1}}, {})
        .targets.at(0)
        .result;
  };
  CHECK(result(100) == target_result::met);
  CHECK(result(93) == target_result::met);
  CHECK(result(90) == target_result::inconclusive);
  CHECK(result(80) == target_result::inconclusive);
  CHECK(result(77) == target_result::missed);
}

TEST_CASE("identical episodes show no more than as many others would", "[rules]") {
  const auto report = [](std::size_t count, bool trusts_identical = false) {
    return report_on(std::vector(count, episodes_with(1, 1).front()),
                     {{"expert.win_rate", 0.95, 1}, {"expert.game_seconds.median", 0, 1}}, {},
                     trusts_identical);
  };
  CHECK(report(4).personas.at("expert").distinct_episodes == 1);
  CHECK(report(4).personas.at("expert").win_rate_interval == wilson_interval(4, 4));
  CHECK_FALSE(report(4).has_target(target_result::met));
  CHECK(targets_undecided(report(4)));
  CHECK_FALSE(report(100).has_target(target_result::inconclusive));
  INFO("as the runs of earlier rules recorded it");
  CHECK_FALSE(report(4, true).personas.at("expert").win_rate_interval);
  CHECK_FALSE(report(4, true).has_target(target_result::inconclusive));
}

TEST_CASE("weaker personas react later and slip more, as the seed fixes", "[rules]") {
  const auto flaws = [](persona who) {
    const auto [delays, slips] = handicap_for(who, seed{7});
    return std::pair{std::accumulate(delays.begin(), delays.end(), 0),
                     std::ssize(slips) - std::ranges::count(slips, 0)};
  };
  CHECK(flaws(persona::expert) == std::pair{0, 0L});
  CHECK(flaws(persona::casual).first < flaws(persona::novice).first);
  CHECK(flaws(persona::casual).second < flaws(persona::novice).second);
  CHECK(handicap_for(persona::casual, seed{7}).delays ==
        handicap_for(persona::casual, seed{7}).delays);
  CHECK(handicap_for(persona::casual, seed{7}).delays !=
        handicap_for(persona::casual, seed{8}).delays);
}

TEST_CASE("a goal's result must follow its situation in time", "[rules]") {
  goal_test costs_a_life{"g",
                         expectation::always,
                         {{"hit", comparison_op::emitted}},
                         {{"lives", comparison_op::fell}},
                         1};
  const auto judge = [&](const episode& played) {
    return evaluate_goal(costs_a_life, {"lives"}, played);
  };
  CHECK(judge(episode_of({3, 2, 2, 2, 1, 1, 1}, {1, 4})) == true);
  CHECK(judge(episode_of({3, 2, 2, 2, 2, 2, 1}, {1, 4})) == false);
  CHECK(judge(episode_of({3, 2, 1}, {})) == std::nullopt);
  // The episode ended before the result was due.
  CHECK(judge(episode_of({3, 3, 3}, {2})) == std::nullopt);
  costs_a_life.expect = expectation::sometimes;
  CHECK(judge(episode_of({3, 3, 3, 3, 2, 2, 2}, {1, 4})) == true);
}

TEST_CASE("a goal that is missed says when, and with which values", "[rules]") {
  const goal_test test{"g",
                       expectation::always,
                       {{"hit", comparison_op::emitted}, {"lives", comparison_op::above, 0}},
                       {{"lives", comparison_op::fell}},
                       1};
  const auto miss = explain_miss(test, {"lives"}, episode_of({3, 2, 2, 2, 2, 2, 1}, {1, 4}));
  CHECK(miss.frame == 4 * frames_per_second);
  CHECK(miss.account == "after `hit emitted` and `lives above 0`, at 4 s, `lives fell` did not "
                        "follow by 5 s; lives began as 2 and ended as 2");
  CHECK(explain_miss(test, {"lives"}, episode_of({3, 2, 1}, {})).account ==
        "`hit emitted` and `lives above 0` never came in time to be judged, in 2 s of play; lives "
        "began as 3 and ended as 1");
}

TEST_CASE("a policy must do better than the inherited one to replace it", "[rules]") {
  CHECK(plays_better(episodes_with(6, 10), episodes_with(5, 10)));
  CHECK_FALSE(plays_better(episodes_with(5, 10), episodes_with(5, 10)));
  auto further = episodes_with(5, 10);
  further[9].numbers["progress"] = 0.5;
  CHECK(plays_better(further, episodes_with(5, 10)));
  further[8].outcome = outcome::policy_error;
  CHECK_FALSE(plays_better(further, episodes_with(5, 10)));
}
