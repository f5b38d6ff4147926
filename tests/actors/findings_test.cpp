#include "actors/playtest/input_sequence.hpp"
#include "engines/games/bitmap.hpp"
#include "tests/support/browser_playtest.hpp"

#include <catch2/catch.hpp>

#include <mutex>

namespace rgc::test {
namespace {

const std::string mashing = R"(
  const keys = ["KeyA", "KeyB", "KeyC", "KeyD", "ArrowRight"];
  return {action: {tap: [keys[Math.floor(Math.random() * keys.length)]]}};)";
const std::string walking_right = R"(return {action: {tap: ["ArrowRight"]}};)";

std::vector<std::string> controls_in(const documented_finding& found) {
  std::vector<std::string> names;
  names.reserve(found.how.inputs.steps.size());
  for (std::size_t step = 0; step < found.how.inputs.steps.size(); ++step)
    names.push_back(control_name(action_at(found.how.inputs, step)));
  return names;
}

playtest_plan with_pictures(playtest_plan plan) {
  plan.exhibits = true;
  return plan;
}

const std::string& picture_of(const browser_playtest& test, const documented_finding& found) {
  return test.result.evidence.at(found.folder + "/last-frame.png");
}

/// A walk to the right, with a clock. `trap` runs at the fifth step, and `more` comes first for
/// each key.
game_setup walk_game(const std::string& trap, const std::string& more,
                     const std::string& policy = walking_right) {
  return rule_game(R"(
    function start() { window.frozen = 0; return {position: [0, 0], clock: 0}; }
    function tick() { state.clock++; if (frozen > 0) frozen--; }
    function key(code) { )" +
                       more + R"(
      if (frozen > 0 || code !== "ArrowRight") return;
      if (++state.position[0] === 5) { )" +
                       trap + "}}",
                   policy);
}

} // namespace

TEST_CASE("a crash comes with its stack, a picture and only the keys that cause it", "[findings]") {
  const browser_playtest test{with_pictures(plan_of(rule_game(R"(
    function start() { return {bag: 0, keys: 0}; }
    function spend() { throw new Error("empty bag after " + state.keys); }
    function key(code) {
      state.keys++;
      if (code === "KeyA" && state.bag < 9) state.bag++;
      if (code === "KeyB" && state.bag === 9) spend();
    })",
                                                              mashing),
                                                    30)),
                              1};
  const auto& found = test.only(finding_kind::crash);
  std::vector<std::string> cause(9, "KeyA");
  cause.emplace_back("KeyB");
  CHECK(controls_in(found) == cause);
  CHECK(found.how.original_steps > 20);
  CHECK_THAT(found.what.stack, Catch::Contains("at spend"));
  CHECK_FALSE(decode_png(picture_of(test, found)).is_one_colour());
  CHECK(test.replay(found).outcome == outcome::crashed);
}

TEST_CASE("a crash that only takes time is shortened to waiting", "[findings]") {
  const auto game = rule_game(
      "function start() { return {t: 0}; } function tick() { if (++state.t === 50) null.x; }",
      mashing);
  const browser_playtest test{plan_of(game, 10), 1};
  CHECK(controls_in(test.only(finding_kind::crash)) == std::vector<std::string>{"wait"});
}

TEST_CASE("a hang is shortened in a few tries", "[findings]") {
  const auto engine = make_game_engine({.hang_seconds = 1});
  int hangs = 0;
  std::mutex one_engine;
  const play_function play = [&](const std::vector<play_job>& jobs) {
    const std::scoped_lock lock{one_engine};
    std::vector<std::vector<episode>> results;
    results.reserve(jobs.size());
    for (const auto& job : jobs)
      hangs += results.emplace_back(engine->play(job, {})).back().fault ? 1 : 0;
    return results;
  };
  rollouts played{plan_of(
      rule_game(R"(function key(code) { state.n = (state.n ?? 0) + 1; while (code === "KeyQ"); })",
                R"(return {action: {tap: [state.n === 40 ? "KeyQ" : "KeyA"]}};)"),
      10)};
  played.extend_to(play, 1);
  const auto found = conclude(play, played).findings.at(0);
  CHECK(found.what.kind == finding_kind::hang);
  CHECK(controls_in(found) == std::vector<std::string>{"KeyQ"});
  CHECK(hangs <= 5);
}

TEST_CASE("a soft lock is found, though a clock runs and switches still toggle", "[findings]") {
  const auto* switches = GENERATE("", R"(if (code === "KeyP") state.paused = !state.paused;)");
  const browser_playtest test{plan_of(walk_game("frozen = Infinity", switches, mashing), 20), 2};
  const auto& found = test.only(finding_kind::soft_lock);
  CHECK(found.what.episodes == 2);
  CHECK(controls_in(found) == std::vector<std::string>(5, "ArrowRight"));
  CHECK(test.played.episodes.front().summary.outcome == outcome::stuck);
}

TEST_CASE("a game that can still be played has no soft lock", "[findings]") {
  const auto [name, game] = GENERATE(table<std::string, game_setup>(
      {{"a pause menu that either of two keys toggles, and that the observation does not show",
        walk_game("frozen = Infinity",
                  R"(if (code === "KeyP" || code === "Escape") frozen = frozen ? 0 : Infinity;)")},
       {"a cut scene of two minutes", walk_game("frozen = 1200", "")},
       {"a policy that walks into a wall",
        walk_game("frozen = Infinity", R"(if (code === "KeyW") state.position[1]++;)")},
       {"a dialogue that a small button closes", walk_game(R"(frozen = Infinity;
          onclick = ({clientX: x, clientY: y}) => { if (x > 280 && x < 305 && y > 10 && y < 22) frozen = 0; })",
                                                           "")},
       {"a puzzle that is played standing still",
        walk_game("frozen = Infinity; state.dial = 0",
                  R"(if (frozen && code === "ArrowUp") state.dial = (state.dial + 1) % 100;)")},
       {"a title screen that nobody gets past",
        rule_game(R"(function start() { return {area: "title", t: 0}; }
                     function tick() { state.t++; })",
                  walking_right)},
       {"an endless game", walk_game("", "")},
       {"an endless game that tells only its score",
        rule_game("function start() { return {score: 0}; } function tick() { state.score++; }",
                  walking_right)}}));
  INFO(name);
  const browser_playtest test{plan_of(game, 5), 1};
  CHECK(test.played.episodes.front().summary.outcome == outcome::timeout);
  CHECK(json(test.kinds()) == json::array());
}

TEST_CASE("a screen that goes blank for good is found, and a fade is not", "[findings]") {
  const auto game = [](const std::string& comes_back) {
    return rule_game(R"(
      function start() { document.body.hidden = false; return {dark: 0, steps: 0}; }
      function key(code) { if (++state.steps > 3 && code === "KeyB" && !state.dark) state.dark = 1; }
      function tick() { if (state.dark) state.dark++; document.body.hidden = state.dark > 0 && !()" +
                         comes_back + "); }",
                     mashing);
  };
  const browser_playtest lasting{with_pictures(plan_of(game("false"), 10)), 1};
  const auto& found = lasting.only(finding_kind::blank_screen);
  CHECK(decode_png(picture_of(lasting, found)).is_one_colour());
  CHECK(std::ssize(found.how.inputs.steps) < found.how.original_steps / 4);
  CHECK(browser_playtest{plan_of(game("state.dark > 200"), 10), 1}.kinds().empty());
}

TEST_CASE("a game that never draws is blank with no input at all", "[findings]") {
  const browser_playtest test{plan_of(page_game("<canvas></canvas>"), 3), 1};
  CHECK(test.only(finding_kind::blank_screen).how.inputs.steps.empty());
}

TEST_CASE("a win by doing nothing is one wait", "[findings]") {
  const auto game = rule_game(
      R"(function start() { return {t: 0}; } function tick() { if (++state.t > 30) state.outcome = "won"; })",
      mashing);
  const browser_playtest test{plan_of(game, 10), 2};
  const auto& found = test.only(finding_kind::wins_idle);
  CHECK(controls_in(found) == std::vector<std::string>{"wait"});
  CHECK(test.replay(found).outcome == outcome::won);
}

TEST_CASE("a game that is never won points to the episode that got furthest", "[findings]") {
  auto plan = with_pictures(plan_of(rule_game(R"(
    function start(seed) { return {progress: seed === 3 ? 0.9 : 0.1, t: 0}; }
    function tick() { if (++state.t > 30) state.outcome = "lost"; })",
                                              mashing),
                                    10));
  plan.targets = {{"expert.win_rate", 0.9, 1}};
  plan.winnable = true;
  const browser_playtest test{plan, 5};
  REQUIRE(test.kinds() == std::vector{finding_kind::never_won, finding_kind::target_missed});
  CHECK(test.result.findings[0].what.seed == seed{3});
  for (const auto& found : test.result.findings) {
    CHECK(controls_in(found) == std::vector<std::string>{"wait"});
    CHECK(test.replay(found).outcome == outcome::lost);
    CHECK_FALSE(picture_of(test, found).empty());
  }
}

TEST_CASE("a policy's error comes with the inputs that lead to the state it failed on",
          "[findings]") {
  const auto game = rule_game(
      R"(function start() { return {door: false}; } function key(code) { state.door ||= code === "KeyO"; })",
      R"(if (state.door) throw new Error("what now?");
         return {action: {tap: [(this.n = (this.n ?? 0) + 1) > 20 ? "KeyO" : "KeyA"]}};)");
  const browser_playtest test{plan_of(game, 10), 1};
  CHECK(controls_in(test.only(finding_kind::policy_error)) == std::vector<std::string>{"KeyO"});
}

TEST_CASE("a game that cannot be reproduced is told where it first differs", "[findings]") {
  // Stands in for a source of chance that the engine does not own.
  std::atomic<int> plays = 0;
  const play_function unsteady = [&](std::vector<play_job> jobs) {
    for (auto& job : jobs)
      job.game.overlay["rules.js"] += fmt::format("var noise = {};", ++plays);
    return play_in_browser(jobs);
  };
  rollouts played{plan_of(rule_game(R"(
    function start() { return {steps: 0, wind: {speed: 0}}; }
    function key() { if (++state.steps === 7) state.wind.speed = noise; })",
                                    mashing),
                          5)};
  played.extend_to(unsteady, 1);
  const auto found = conclude(unsteady, played).findings.at(0);
  CHECK(found.what.kind == finding_kind::not_reproducible);
  CHECK_THAT(found.what.message, Catch::Contains("/wind/speed at frame 42"));
  CHECK(found.how.inputs.steps.size() == 7);
}

} // namespace rgc::test
