// Which episodes count as the best and the worst, and where one was lost.
#include "tests/support/browser_playtest.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {

TEST_CASE("the best episode is the one that went best, whatever a target's number is called",
          "[standing]") {
  auto plan = plan_of(rule_game(R"(
    function start(seed) { return {deaths: 10 - seed, progress: Math.min(seed, 3) / 10, score: seed, t: 0}; }
    function tick() { if (++state.t > 3) state.outcome = "lost"; })",
                                "return {action: {}};"),
                      2);
  plan.targets = {{"expert.deaths.median", 0, 100}};
  plan.exhibits = true;
  rollouts played{plan};
  played.extend_to(play_in_browser, 5);
  REQUIRE(played.episodes[0].summary.numbers.contains("deaths"));
  std::map<std::string, seed> shown;
  for (const auto& each : choose_exhibits(played))
    if (each.why == exhibit::purpose::shown)
      shown[each.name] = played.episodes[each.index].summary.seed;
  CHECK(json(shown) == R"({"episodes/worst": 1, "episodes/typical": 3, "episodes/best": 5})"_json);
}

TEST_CASE("a loss is booked to the area that was being played, and not to a results screen",
          "[standing]") {
  // After a second in the cave and one in the keep, the last area lasts for some frames.
  const auto [last_area, frames, moves_there, lost_in] =
      GENERATE(table<std::string, int, bool, std::string>({
          {"tally", 0, false, "keep"},
          {"tally", 120, false, "keep"},
          {"Game Over", 600, true, "keep"},
          {"tower", 120, true, "tower"},
          {"duel", 600, false, "duel"},
      }));
  const auto engine = each_engine();
  const auto area = fmt::format(R"(["cave", "keep", "{}"])", last_area);
  const int last_step = moves_there ? 9999 : 110;
  auto game = script_game(
      engine,
      {fmt::format(
           R"(let n = 0; requestAnimationFrame(function f() {{ n++; requestAnimationFrame(f);
         state = {{area: {}[Math.min(n / 60 | 0, 2)], position: [Math.min(n, {}), 0],
                   outcome: n >= {} ? "lost" : "playing"}}; }}))",
           area, last_step, 120 + frames),
       fmt::format(R"(var n := 0
func _process(_delta):
  n += 1
  state = {{"area": {}[min(n / 60, 2)], "position": [min(n, {}), 0],
    "outcome": "lost" if n >= {} else "playing"}})",
                   area, last_step, 120 + frames)});
  game.policy = policy_acting(engine, {"return {action: {}}", "return {'action': {}}"});
  INFO(last_area << " for " << frames);
  rollouts played{plan_of(game, 20)};
  played.extend_to(play_in_browser, 1);
  const auto areas = numbers_of(played).report.personas.at("expert").areas;
  REQUIRE(areas.size() == 3);
  for (const auto& [name, counts] : areas) {
    CHECK(counts.reached == 1);
    CHECK(counts.lost == (name == lost_in ? 1 : 0));
    // Where the position goes on changing on a results screen, that of the loss is not known.
    const bool is_mapped = name == lost_in && (!moves_there || name == last_area);
    CHECK(played.tally.places.at(name).drawn(name).endings.empty() != is_mapped);
  }
}

} // namespace rgc::test
