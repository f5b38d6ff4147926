#include "actors/files/ignore_rules.hpp"
#include "engines/games/engine_support.hpp"
#include "messages/errors.hpp"
#include "runtime/display/event_text.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"
#include "runtime/version_changes.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

namespace rgc {
namespace {

struct compared_versions {
  /// Empty before a first version.
  std::optional<version_id> before;
  version_id after;
};

compared_versions versions_to_compare(const journal& log, const run_state& state,
                                      const arguments& given) {
  const auto& record = state.history.back();
  if (!given.has("--since")) {
    if (!record.candidate)
      throw input_error("round {} made no version: {}", record.round, one_line(record.reason, 200));
    return {record.incumbent, *record.candidate};
  }
  if (!state.best)
    throw input_error("the run had no playable version after round {}", record.round);
  const auto earlier = state_after_round(log, given.count("--since")).best;
  return {earlier ? std::optional{earlier->version} : std::nullopt, state.best->version};
}

std::string diff_heading(const round_record& record, const arguments& given) {
  if (given.has("--since"))
    return fmt::format("The best version, from round {} to round {}\n", given.count("--since"),
                       record.round);
  // On one line each, so that no words of an agent's can pass for a part of the patch.
  constexpr std::size_t width = 2000;
  return fmt::format("Round {}: {} ({})\n{}", record.round, name_of(record.verdict),
                     one_line(record.reason, width),
                     record.hypothesis.empty()
                         ? ""
                         : fmt::format("Hypothesis: {}\n", one_line(record.hypothesis, width)));
}

/// In a folder of a repository, `git apply` skips in silence the names that do not start with it.
std::string place_of_game_here(const game_settings& game) {
  const auto& project = support_of(game.engine).project;
  const bool is_game = fs::exists(project ? project->file : game.entry) || fs::exists("rgc.toml");
  const auto top = is_game ? repository_around(".") : std::nullopt;
  return top && *top != fs::current_path()
             ? fs::current_path().lexically_relative(*top).native() + "/"
             : "";
}

exit_status show_diff(const arguments& given) {
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto state = state_at_round(*log, given);
  if (state.history.empty())
    throw input_error("the run has not finished a round yet");
  const auto blobs = log->blobs();
  const auto& record = state.history.back();
  const auto [before, after] = versions_to_compare(*log, state, given);
  const auto old_version = before.value_or(version_id{});
  const auto& tuning = state.best ? state.best->tuning : state.settings.tuning;
  const auto changes = changes_between(blobs, state, {.version = old_version, .tuning = tuning},
                                       {.version = after, .tuning = tuning});
  const bool is_for_git = !given.has("--json") && ::isatty(STDOUT_FILENO) == 0;
  const auto form =
      is_for_git ? patch_form{true, place_of_game_here(state.settings.game)} : patch_form{};
  const auto patch =
      given.has("--names") ? "" : unified_diff(blobs, state, old_version, after, form);
  if (given.has("--json")) {
    print_json({{"round", record.round},
                {"verdict", record.verdict},
                {"reason", record.reason},
                {"hypothesis", record.hypothesis},
                {"before", before},
                {"after", after},
                {"numbers", changes.numbers},
                {"files", changes.files},
                {"patch", patch}});
    return exit_status::done;
  }
  auto summary = diff_heading(record, given);
  if (!changes.numbers.empty())
    summary += fmt::format("Numbers changed: {}\n", changes_text(changes.numbers));
  summary += changes.files.empty() ? "No file changed.\n" : "Files changed:\n";
  for (const auto& name : changes.files)
    summary += fmt::format("  {}\n", one_line(name, 200));
  // A patch that is piped on must keep every byte.
  fmt::print("{}{}{}", printable(summary), patch.empty() ? "" : "\n",
             is_for_git ? patch : printable(patch));
  return exit_status::done;
}

} // namespace

command diff_command() {
  return {"diff",
          "Show what a round changed, as a patch",
          {run_parameter,
           {"--round", "N", "The round, whether or not it was promoted (default: the last)"},
           {"--since", "N", "Compare the best version with the one that was best after round N"},
           {"--names", "", "List the files and numbers that changed, without the patch"},
           json_flag},
          show_diff};
}

} // namespace rgc
