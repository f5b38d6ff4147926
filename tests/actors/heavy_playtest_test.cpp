#include "tests/support/browser_playtest.hpp"
#include "tests/support/heavy_games.hpp"

#include <catch2/catch.hpp>

namespace rgc::test {
namespace {

playtest_plan heavy_plan(game_setup game) {
  auto plan = plan_of(std::move(game), 60);
  plan.stretch_frames = 20 * plan.max_frames;
  return plan;
}

} // namespace

TEST_CASE("a crash that only a late level's drawing code has is found", "[heavy]") {
  const browser_playtest test{
      heavy_plan(heavy_game(each_engine(), {"if (state.level === 7) state.boss.draw()",
                                            "if state.level == 7: state.boss.draw()"})),
      2};
  const auto& found = test.only(finding_kind::crash);
  CHECK(found.what.episodes == 2);
  CHECK(test.replay(found).outcome == outcome::crashed);
  CHECK(test.result.report.shortcuts == all_shortcuts());
}

TEST_CASE("drawing code that changes a late level is not skipped, and nothing else is given up",
          "[heavy]") {
  const auto game =
      heavy_game(each_engine(), {"if (state.level === 7) state.hits = (state.hits ?? 0) + 1",
                                 R"(if state.level == 7: state.hits = state.get("hits", 0) + 1)"});
  const browser_playtest test{heavy_plan(game), 2};
  auto kept = all_shortcuts();
  kept.sparse_rendering = false;
  CHECK(json(test.result.report.shortcuts) == json(kept));
  CHECK(test.kinds().empty());
  for (const auto& each : test.played.episodes)
    CHECK(test.played.record_of(each).final_state["hits"] == 600);
}

TEST_CASE("of long episodes, only an opening is replayed with no shortcuts, and none twice",
          "[heavy]") {
  auto plan = heavy_plan(heavy_game(each_engine()));
  plan.exhibits = true;
  rollouts played{plan};
  std::atomic<int> faithful_frames = 0;
  std::atomic<int> episodes = 0;
  const play_function counting = [&](const std::vector<play_job>& jobs) {
    auto results = play_in_browser(jobs);
    for (std::size_t job = 0; job < jobs.size(); ++job)
      for (const auto& each : results[job]) {
        ++episodes;
        faithful_frames += jobs[job].shortcuts == shortcuts{} ? each.frames : 0;
      }
    return results;
  };
  played.extend_to(counting, 4);
  CHECK(episodes == 4);
  const auto result = conclude(counting, played);
  CHECK(faithful_frames == opening_frames);
  CHECK(result.report.wins() == 4);
  CHECK(result.findings.empty());
  CHECK(result.evidence.contains("episodes/best/frame-4.png"));
}

} // namespace rgc::test
