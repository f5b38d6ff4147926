#include "messages/errors.hpp"
#include "messages/text.hpp"
#include "runtime/apply/making_changes.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"

#include <unistd.h>

#include <iostream>

namespace rgc {
namespace {

std::string_view kind_of_change(const file_change& change) {
  return !change.before ? "add" : !change.after ? "remove" : change.is_merged ? "merge" : "change";
}

std::string size_of_change(const file_change& change) {
  const auto before = change.before.value_or("");
  const auto after = change.after.value_or("");
  if (change.before == change.after)
    return change.executable == true ? "executable" : "not executable";
  if (is_binary(before) || is_binary(after))
    return "binary";
  const auto lines = lines_between(before, after);
  return fmt::format("+{} -{}", lines.added, lines.removed);
}

void show_plan(const merge_plan& plan, std::FILE* stream) {
  std::vector<std::vector<std::string>> rows;
  rows.reserve(plan.changes.size());
  for (const auto& change : plan.changes)
    rows.push_back(
        {std::string{kind_of_change(change)}, one_line(change.name, 200), size_of_change(change)});
  fmt::print(stream, "{}", table(rows));
  for (const auto& [file, cause] : plan.conflicts)
    fmt::print(stream, "Conflict in {}: {}\n", one_line(file, 200), printable(cause));
  std::fflush(stream);
}

bool user_agrees() {
  fmt::print(stderr, "Make these changes? [y/N] ");
  std::string answer;
  std::getline(std::cin, answer);
  answer = lower_case(std::string{trimmed(answer)});
  return answer == "y" || answer == "yes";
}

std::string closing_words(const merge_plan& plan, bool is_applied, const run_state& state,
                          const std::string& game) {
  if (!plan.conflicts.empty())
    return "Nothing was changed. Make each such file agree with the run's, or undo your edit of "
           "it, and "
           "apply again; 'rgc export' gives the run's files.";
  if (plan.changes.empty())
    return fmt::format("{} already has the run's changes.", game);
  if (!is_applied)
    return "Nothing was changed.";
  const auto& build = state.settings.game.build;
  return fmt::format("Changed {} file{} in {}.{}", plan.changes.size(),
                     plan.changes.size() == 1 ? "" : "s", game,
                     build.empty() ? "" : fmt::format(" Build it again, with `{}`.", build));
}

exit_status apply_run(const arguments& given) {
  const auto log = open_run(given.text("RUN"), open_as::reader);
  const auto state = state_at_round(*log, given);
  const auto game = given.text("GAME");
  if (!fs::is_directory(game) || is_run_folder(game))
    throw input_error("{} is not a game's folder; name the one that the run started from", game);
  const auto plan = plan_merge(*log, state, game);
  const bool as_json = given.has("--json");
  show_plan(plan, as_json ? stderr : stdout);
  bool is_applied = plan.conflicts.empty() && !given.has("--dry-run");
  if (is_applied && !plan.changes.empty()) {
    const bool asks =
        !given.has("--yes") && ::isatty(STDIN_FILENO) != 0 && ::isatty(STDERR_FILENO) != 0;
    is_applied = !asks || user_agrees();
    if (is_applied && asks && plan_merge(*log, state, game) != plan)
      throw input_error("{} was edited meanwhile, so nothing was changed; apply again", game);
    if (is_applied)
      make_changes(plan.changes, game);
  }
  if (as_json) {
    json changes = json::array();
    for (const auto& change : plan.changes)
      changes.push_back({{"file", change.name}, {"action", kind_of_change(change)}});
    print_json({{"applied", is_applied}, {"changes", changes}, {"conflicts", plan.conflicts}});
  } else {
    fmt::print("{}\n", printable(closing_words(plan, is_applied, state, game)));
  }
  return plan.conflicts.empty() ? exit_status::done : exit_status::found_fault;
}

} // namespace

command apply_command() {
  return {"apply",
          "Merge a run's changes into your game's folder, keeping your own edits",
          {run_parameter,
           {"GAME", "", "The game's folder"},
           round_option,
           {"--dry-run", "", "Show what would change, and change nothing"},
           {"--yes", "", "Ask nothing, even in a terminal"},
           json_flag},
          apply_run};
}

} // namespace rgc
