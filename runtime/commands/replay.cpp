#include "actors/playtest/filming.hpp"
#include "actors/playtest/input_sequence.hpp"
#include "actors/playtest/saved_inputs.hpp"
#include "engines/games/video_file.hpp"
#include "messages/errors.hpp"
#include "messages/saved_text.hpp"
#include "messages/text.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/episode_replay.hpp"
#include "runtime/game_plan.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/run_host.hpp"
#include "runtime/run_story.hpp"
#include "runtime/settings/user_files.hpp"

namespace rgc {
namespace {

replay_source source_in_run(const arguments& given, const fs::path& checkout) {
  const run_story story{open_run(given.text("GAME"), open_as::reader)};
  auto chosen = story.state().best;
  if (given.has("--round")) {
    const auto& round = story.round(given.count("--round"));
    chosen = given.has("--incumbent") ? round.incumbent() : round.candidate();
  }
  if (!chosen || !chosen->measured)
    throw input_error("the run has not played that version; see 'rgc status'");
  auto source = source_in_run(story.log().blobs(), story.state(), *chosen, checkout);
  source.host = settings_from(given).host;
  return source;
}

replay_source source_in_folder(const arguments& given) {
  if (given.has("--round"))
    throw input_error("--round needs a run's folder, and {} is none", given.text("GAME"));
  const auto game = open_game_folder(given);
  auto unchosen = given;
  unchosen.values.erase("--persona");
  return {playtest_plan_of(unchosen, game), game.settings.host};
}

/// Takes a finding's episode.json or a trajectory.
episode_request request_in(const fs::path& file, const std::string& text) try {
  if (auto request = request_to_replay(with_checked_actions(text)))
    return std::move(*request);
  const auto is_json = [](std::string_view part) { return !parse_untrusted(part).is_discarded(); };
  throw input_error("--inputs {} {}", file.string(),
                    is_json(text) || is_json(text.substr(0, text.find('\n')))
                        ? "is neither a finding's episode.json nor a trajectory"
                        : json_problem(text));
} catch (const std::invalid_argument& error) {
  throw input_error("--inputs {} has an action that is not valid: {}", file.string(), error.what());
}

episode_slot slot_to_replay(const arguments& given, const replay_source& source) {
  const auto named = personas_named(given);
  episode_slot slot{given.has("--seed") ? seed{static_cast<std::uint32_t>(given.count("--seed"))}
                                        : source.plan.first_seed,
                    named.empty() ? source.plan.personas.back() : named.front()};
  require_played(source, slot);
  return slot;
}

std::string recurrence_text(const finding& found, bool has_recurred) {
  return fmt::format("The finding {}: {}: {}\n", has_recurred ? "recurs" : "does not recur",
                     name_of(found.kind), one_line(found.message, 400));
}

exit_status replay_episode(const arguments& given) {
  const fs::path out = given.text("--out", "replay.mp4");
  if (const auto type = out.extension(); type != ".mp4" && type != ".webm" && type != ".gif")
    throw input_error("--out takes a name that ends in .mp4, .webm or .gif, not {}", out.string());
  const int rate = given.count("--fps", 30);
  if (rate == 0 || frames_per_second % rate != 0)
    throw input_error("--fps takes a number that divides {}, not {}", frames_per_second, rate);
  if (given.has("--incumbent") && !given.has("--round"))
    throw input_error("--incumbent needs --round N");
  replay_order order;
  std::optional<saved_finding> found;
  if (given.has("--inputs")) {
    const auto text = read_text_file(given.text("--inputs"), largest_script);
    order.request = request_in(given.text("--inputs"), text);
    found = finding_saved_in(text);
  }
  const scratch_folder checkout;
  const auto source = is_run_folder(given.text("GAME")) ? source_in_run(given, checkout.path())
                                                        : source_in_folder(given);
  video_file video{fs::absolute(out), source.plan.game.viewport, rate};
  episode shown;
  int pictures = 0;
  bool has_recurred = false;
  {
    progress display;
    const auto actors = open_studio(source.host);
    const auto play = actors->player({});
    display.activity("finding the episode");
    if (!given.has("--inputs"))
      order = order_for(play, source, slot_to_replay(given, source));
    shown = film(play, source.plan.game, order.request, frames_per_second / rate,
                 [&](const picture& next) {
                   video.add(next.png);
                   if (pictures++ % rate == 0)
                     display.activity(fmt::format("filming, {} s done", pictures / rate));
                 });
    has_recurred = found && recurs(play, source.plan, *found, order.request, shown);
  }
  if (pictures == 0 && !found)
    throw input_error("there is nothing to film: {}",
                      shown.fault ? shown.fault->message : "the game drew no picture");
  if (pictures > 0)
    video.finish();
  const bool is_faithful = order.digest.empty() || order.digest == shown.digest;
  const double seconds = static_cast<double>(shown.frames) / frames_per_second;
  if (given.has("--json"))
    print_json({{"out", pictures > 0 ? json(out.string()) : json{}},
                {"seed", order.request.seed},
                {"outcome", shown.outcome},
                {"game_seconds", seconds},
                {"pictures", pictures},
                {"digest", shown.digest},
                {"reproduced", is_faithful},
                {"fault", shown.fault},
                {"finding_recurs", found ? json(has_recurred) : json{}}});
  else
    fmt::print("{}: {:.1f} s, {}{}\n{}",
               pictures > 0 ? "Wrote " + printable(out.string()) : "There is nothing to film",
               seconds, shown.fault ? one_line(shown.fault->message, 200) : name_of(shown.outcome),
               is_faithful ? "" : ". The game played differently than in the episode itself.",
               found ? recurrence_text(found->what, has_recurred) : "");
  return is_faithful ? exit_status::done : exit_status::found_fault;
}

} // namespace

command replay_command() {
  return {"replay",
          "Render one episode of a game or of a run as a video",
          {{"GAME", "", "A game's folder, or a run's"},
           {"--seed", "N", "The episode's seed (default: the first)"},
           {"--persona", "NAME", "novice, casual or expert (default: the strongest that plays)"},
           {"--profile", "NAME", "A strategy of the policy", "", true},
           {"--inputs", "FILE", "A finding's episode.json or a trajectory, in place of a seed"},
           {"--round", "N", "The candidate of this round of a run (default: the best version)"},
           {"--incumbent", "", "The version that the round's candidate faced"},
           {"--out", "FILE", "An .mp4, .webm or .gif (default: replay.mp4)"},
           {"--fps", "N", "Pictures a second (default: 30)"},
           policy_option,
           probe_option,
           entry_option,
           max_seconds_option,
           jobs_option,
           config_option,
           set_option,
           json_flag},
          replay_episode};
}

} // namespace rgc
