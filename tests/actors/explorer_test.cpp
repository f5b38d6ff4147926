#include "actors/playtest/input_sequence.hpp"
#include "tests/support/browser_playtest.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {
namespace {

/// Counts the values that a field really took, in the last watched value of whatever is played.
struct state_census {
  std::string field;
  std::set<json> seen;

  play_function play() {
    return [this](const std::vector<play_job>& jobs) {
      auto results = play_in_browser(jobs);
      for (const auto& job : results)
        for (const auto& played : job)
          for (const auto& each : played.samples)
            seen.insert(value_at(each.values.back(), field));
      return results;
    };
  }
};

/// The rival is better than blind: it is told which controls the game has.
std::size_t states_by_chance(const playtest_plan& plan, int episodes, const std::string& field,
                             const std::vector<action>& controls) {
  play_job job{plan.game, all_shortcuts()};
  dice random{1};
  for (int index = 0; index < episodes; ++index) {
    input_record inputs{{action{.tap = {"Enter"}}}, {{0, 0}}};
    inputs.actions.insert(inputs.actions.end(), controls.begin(), controls.end());
    while (std::ssize(inputs.steps) * frames_of({}) < plan.max_frames)
      inputs.steps.emplace_back(0, static_cast<int>(1 + random.below(controls.size())));
    job.episodes.push_back(replay_request(plan, {plan.first_seed + index}, inputs));
    job.episodes.back().watch = {""};
  }
  state_census census{field};
  census.play()({job});
  return census.seen.size();
}

std::vector<std::string> digests_of(const rollouts& played) {
  std::vector<std::string> digests;
  digests.reserve(played.episodes.size());
  for (const auto& each : played.episodes)
    digests.push_back(each.summary.digest);
  return digests;
}

} // namespace

TEST_CASE("the explorer reaches twice as much of a maze as random input", "[explorer]") {
  constexpr int episodes = 60;
  rollouts played{plan_of(fixture_game("maze"), 30)};
  state_census census{"position"};
  played.extend_to(census.play(), episodes);
  const std::vector<action> arrows{{.tap = {"ArrowLeft"}},
                                   {.tap = {"ArrowRight"}},
                                   {.tap = {"ArrowUp"}},
                                   {.tap = {"ArrowDown"}}};
  CHECK(census.seen.size() >= 2 * states_by_chance(played.plan, episodes, "position", arrows));

  const auto learnt = played.explorer->summary();
  // The clock and the move counter make no states; the title screen is one.
  CHECK(learnt.states == std::ssize(census.seen) + 1);
  CHECK(learnt.responsive_controls ==
        std::vector<std::string>{"ArrowDown", "ArrowLeft", "ArrowRight", "ArrowUp"});
}

TEST_CASE("the explorer reaches twice as much of a branching story as random input", "[explorer]") {
  constexpr int episodes = 100;
  rollouts played{plan_of(fixture_game("story"), 10)};
  state_census census{"scene"};
  played.extend_to(census.play(), episodes);
  std::vector<action> choices;
  for (const double y : {0.36, 0.56, 0.76})
    choices.push_back({.pointer = pointer_input{0.5, y}});
  CHECK(census.seen.size() >= 2 * states_by_chance(played.plan, episodes, "scene", choices));
}

TEST_CASE("the explorer's episodes replay from their inputs, however jobs are dealt",
          "[explorer]") {
  // Each seed has a combination of its own, so routes do not carry over.
  const auto plan = plan_of(rule_game(R"(
    function start() {
      window.code = Array.from({length: 40}, () => Math.random() < 0.5 ? "KeyA" : "KeyB");
      return {depth: 0, actions: ["KeyA", "KeyB"]};
    }
    function key(pressed) {
      if (pressed === code[state.depth]) state.depth++;
      else if (state.actions.includes(pressed)) state.outcome = "lost";
    })"),
                            10);
  rollouts played{plan};
  played.extend_to(play_in_browser, 24);
  rollouts backwards{plan};
  backwards.extend_to(
      [](std::vector<play_job> jobs) {
        std::ranges::reverse(jobs);
        auto results = play_in_browser(jobs);
        std::ranges::reverse(results);
        return results;
      },
      24);
  CHECK(digests_of(played) == digests_of(backwards));

  int returns = 0;
  for (const auto& each : played.episodes) {
    if (each.game_seed == each.summary.seed)
      continue;
    ++returns;
    const auto request = replay_request(plan, each.game_slot(), played.record_of(each).inputs);
    CHECK(play_one(plan.game, request, {}).digest == each.summary.digest);
  }
  CHECK(returns > 0);
}

TEST_CASE("the explorer finds a start button that is off centre", "[explorer]") {
  auto game = rule_game(R"(
    function start() { return {area: "title", x: 0}; }
    addEventListener("click", ({clientX: x, clientY: y}) => {
      if (x > 240 && x < 300 && y > 140 && y < 170) state.area = "field";
    });
    function key(code) { if (state.area === "field" && code === "KeyL" && ++state.x === 6) state.outcome = "won"; })");
  rollouts played{plan_of(game, 30)};
  played.extend_to(play_in_browser, 24);
  CHECK(std::ranges::count(played.summaries(), outcome::won, &episode_summary::outcome) > 0);
}

TEST_CASE("beside a policy, the explorer finds a crash in a corner that the policy passes",
          "[explorer]") {
  const auto game =
      rule_game(R"(
    function start() { return {area: "hall", x: 0}; }
    function key(code) {
      if (state.area === "hall" && code === (state.x % 2 ? "KeyM" : "KeyN")) state.x++;
      else if (state.area === "hall") state.x = 0;
      if (state.x === 12) state.area = "cellar";
      if (state.area === "cellar" && code === "ArrowDown") throw new Error("no floor");
      if (state.area === "cellar" && code === "KeyO") state.outcome = "won";
    })",
                R"(const key = state.area === "cellar" ? "KeyO" : state.x % 2 ? "KeyM" : "KeyN";
                                 return {action: {tap: [key]}};)");
  browser_playtest test{plan_of(game, 10), 2};
  REQUIRE(test.kinds().empty());
  explore_beside(play_in_browser, test.played, 24, test.result);
  CHECK(test.replay(test.only(finding_kind::crash)).outcome == outcome::crashed);
  CHECK(test.result.report.personas.at("expert").win_rate == 1);
}

} // namespace rgc::test
