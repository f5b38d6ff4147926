#include "actors/playtest/preflight.hpp"
#include "messages/errors.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/display/report_text.hpp"
#include "runtime/game_plan.hpp"
#include "runtime/replay_commands.hpp"
#include "runtime/run_host.hpp"
#include "runtime/stop_signal.hpp"
#include "runtime/web/playtest_page.hpp"

#include <iostream>

namespace rgc {
namespace {

/// Playing this many again, should a shortcut fail, costs about as much as preflight always does.
constexpr std::size_t episodes_not_worth_preflight = 400;

/// A playtest that shows and saves what it has at each step.
class playtest_session {
public:
  playtest_session(const arguments& given, const game_source& source, playtest_plan plan)
      : given_(given), source_(source), out_(given.text("--out")), done_{{std::move(plan)}} {}

  exit_status run(int explorer_episodes) {
    catch_stop_signals();
    try {
      play_and_conclude(explorer_episodes);
    } catch (const interrupted&) {
      display_.close();
      if (!done_.is_complete)
        done_.result = numbers_of(done_.played);
      report();
      display_.line(
          fmt::format("Interrupted after {} episodes{}.", done_.played.episodes.size(),
                      done_.is_complete ? "" : ", before they were checked for findings"));
      return exit_status::unusable;
    }
    display_.close();
    report();
    return done_.result.findings.empty() ? exit_status::done : exit_status::found_fault;
  }

private:
  void play_and_conclude(int explorer_episodes) {
    const auto actors = open_studio(source_.settings.host);
    const stop_on_signal stop;
    const auto play = actors->player(stop.token(), display_.meter());
    const int episodes = source_.settings.run.play.episodes.value_or(usual_episodes);
    auto& played = done_.played;
    const auto in_all = slots_of(played.plan, 0, episodes).size();
    if (!out_.empty()) {
      write_trajectories_to(out_, played);
      save();
    }
    display_.activity("proving shortcuts");
    played.is_proven = in_all > episodes_not_worth_preflight;
    if (played.is_proven)
      played.path = preflight(play, played.plan);
    while (!done_.is_complete) {
      display_.activity("playing", static_cast<int>(in_all));
      played.extend_to(play, episodes);
      display_.sum_up();
      done_.result = numbers_of(played);
      save();
      print_numbers();
      display_.activity(out_.empty() ? "replaying" : "replaying and taking pictures");
      if (auto result = try_to_conclude(play, played)) {
        done_.result = std::move(*result);
        done_.is_complete = true;
      } else {
        display_.line("A shortcut changed a result, so the episodes are played again without it.");
      }
    }
    if (explorer_episodes > 0) {
      save();
      display_.activity("exploring", explorer_episodes);
      done_.explored = explore_beside(play, played, explorer_episodes, done_.result);
    }
  }

  void save() const {
    if (!out_.empty())
      write_playtest_folder(done_, out_);
  }

  /// Unless they are as last printed. Soft locks and dropped shortcuts change them.
  void print_numbers() {
    const auto text = statistics_text(done_.result.report);
    if (given_.has("--json") || std::exchange(numbers_printed_, text) == text)
      return;
    display_.print(text);
  }

  void report() {
    save();
    if (!out_.empty() && done_.is_complete)
      write_file(out_ / "report.html", playtest_page(done_, source_.folder.value().filename(),
                                                     replay_commands(given_, done_.result)));
    print_numbers();
    if (given_.has("--json"))
      write_playtest_json(std::cout, done_);
    else if (done_.is_complete)
      display_.print(conclusions_text(done_.result, replay_commands(given_, done_.result), out_));
  }

  const arguments& given_;
  const game_source& source_;
  fs::path out_;
  finished_playtest done_;
  progress display_;
  std::string numbers_printed_;
};

exit_status playtest_game(const arguments& given) {
  const auto source = open_game_folder(given);
  auto plan = playtest_plan_of(given, source);
  const int explorer_episodes = given.count("--explore", 0);
  if (explorer_episodes > 0 && !plan.game.policy)
    throw input_error("--explore adds to a policy's play. This game has no policy, so the explorer "
                      "plays it anyway; give its episodes with --episodes");
  plan.exhibits = given.has("--out");
  if (given.has("--out"))
    prepare_playtest_folder(given.text("--out"));
  return playtest_session{given, source, std::move(plan)}.run(explorer_episodes);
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
