#include "actors/playtest/preflight.hpp"
#include "messages/errors.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/game_plan.hpp"
#include "runtime/run_host.hpp"
#include "runtime/web/playtest_page.hpp"

#include <iostream>

namespace rgc {
namespace {

/// Playing this many again, should a shortcut fail, costs about as much as preflight always does.
constexpr std::size_t episodes_not_worth_preflight = 400;

finished_playtest play_and_conclude(const all_settings& settings, playtest_plan plan,
                                    int explorer_episodes, const fs::path& out) {
  progress display;
  const auto actors = open_studio(settings.host);
  const auto play =
      actors->player({}, [&](const std::vector<episode>& episodes) { display.played(episodes); });
  const int episodes = settings.run.play.episodes;
  finished_playtest done{{std::move(plan)}};
  auto& played = done.played;
  display.activity("proving shortcuts");
  played.is_proven = slots_of(played.plan, 0, episodes).size() > episodes_not_worth_preflight;
  if (played.is_proven)
    played.path = preflight(play, played.plan);
  display.activity("playing");
  played.extend_to(play, episodes);
  display.sum_up();
  display.activity("replaying");
  done.result = conclude(play, played);
  if (explorer_episodes > 0) {
    display.activity("exploring");
    done.explored = explore_beside(play, played, explorer_episodes, done.result);
  }
  if (!out.empty()) {
    display.activity("writing trajectories");
    write_playtest_folder(play, done, out);
  }
  return done;
}

exit_status playtest_game(const arguments& given) {
  const auto source = open_game_folder(given);
  auto plan = playtest_plan_of(given, source);
  const int explorer_episodes = given.count("--explore", 0);
  if (explorer_episodes > 0 && !plan.game.policy)
    throw input_error("--explore adds to a policy's play. This game has no policy, so the explorer "
                      "plays it anyway; give its episodes with --episodes");
  const fs::path out = given.text("--out");
  plan.exhibits = given.has("--out");
  if (given.has("--out"))
    prepare_playtest_folder(out);
  const auto done = play_and_conclude(source.settings, std::move(plan), explorer_episodes, out);
  if (given.has("--out"))
    write_file(out / "report.html", playtest_page(done, source.folder.value().filename()));
  if (given.has("--json"))
    write_playtest_json(std::cout, done);
  else
    fmt::print("{}", playtest_text(done.result, given.text("GAME"), out));
  return done.result.findings.empty() ? exit_status::done : exit_status::found_fault;
}

} // namespace

command playtest_command() {
  return {"playtest",
          "Play a game many times and report, with no run and no model",
          {{"GAME", "", "A game's folder"},
           policy_option,
           probe_option,
           entry_option,
           {"--episodes", "N", "For each persona (default: 100)", "play.episodes"},
           {"--seed", "N", "The first seed (default: 1)", "seed"},
           max_seconds_option,
           {"--persona", "NAME", "novice, casual or expert (default: those that [targets] names)",
            "", true},
           {"--profile", "NAME", "A strategy of the policy; seeds take turns between several", "",
            true},
           {"--goals", "FILE", "A JSON list of goal tests to evaluate"},
           {"--explore", "N", "Also let the explorer play N episodes beside the policy"},
           {"--out", "DIR", "Write the report, trajectories, frames and charts here"},
           jobs_option,
           config_option,
           set_option,
           json_flag},
          playtest_game};
}

} // namespace rgc
