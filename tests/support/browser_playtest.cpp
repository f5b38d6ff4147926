#include "tests/support/browser_playtest.hpp"

#include "actors/playtest/shorten.hpp"

#include <catch2/catch.hpp>

#include <mutex>

namespace rgc::test {

std::vector<std::vector<episode>> play_in_browser(const std::vector<play_job>& jobs) {
  static std::mutex one_engine;
  const std::scoped_lock lock{one_engine};
  std::vector<std::vector<episode>> results;
  results.reserve(jobs.size());
  for (const auto& job : jobs)
    results.push_back(shared_engine().play(job, {}));
  return results;
}

game_setup rule_game(const std::string& rules, const std::string& policy_body) {
  auto game = page_game(R"(<p>A game</p><script src="rules.js"></script><script>
    var state = {}, ticking;
    addEventListener("keydown", ({code}) => window.key?.(code));
    GameAgentBridge.register({
      reset(seed) {
        state = window.start?.(seed) ?? {};
        clearInterval(ticking);
        ticking = setInterval(() => window.tick?.(), 100);
      },
      observe: () => state});
    </script>)");
  game.overlay["rules.js"] = rules;
  game.viewport = {320, 180};
  if (!policy_body.empty())
    game.policy = policy_acting(policy_body);
  return game;
}

playtest_plan plan_of(game_setup game, int seconds) {
  return {.game = std::move(game), .max_frames = seconds * frames_per_second};
}

browser_playtest::browser_playtest(playtest_plan plan, int episodes) : played{std::move(plan)} {
  played.extend_to(play_in_browser, episodes);
  result = conclude(play_in_browser, played);
}

std::vector<finding_kind> browser_playtest::kinds() const {
  std::vector<finding_kind> all;
  all.reserve(result.findings.size());
  for (const auto& each : result.findings)
    all.push_back(each.what.kind);
  return all;
}

const documented_finding& browser_playtest::only(finding_kind kind) const {
  REQUIRE(json(kinds()) == json(std::vector{kind}));
  return result.findings.front();
}

episode browser_playtest::replay(const documented_finding& found) const {
  return play_each(play_in_browser, played.plan.game, {},
                   {trial_request(played.plan, {found.how.seed, found.what.persona},
                                  found.how.inputs, {})})
      .front();
}

} // namespace rgc::test
