#include "runtime/batch/batch_status.hpp"

#include "runtime/display/run_status.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/run_folder.hpp"

namespace rgc {
namespace {

/// The run's row, and its whole status if that is wanted.
std::pair<batch_row, json> read_batch_run(const std::string& run, const std::string& name,
                                          bool as_json) {
  const run_story story{open_run(run, open_as::reader)};
  const auto account = account_of(story, run);
  auto row = row_of(name, story.state(), account.now.is_at_work());
  row.now = account.now;
  return {row, as_json ? status_json(run, story, account) : json::object()};
}

std::string state_of_batch(const std::vector<batch_row>& rows) {
  // What can still change counts first.
  for (const auto* state : {"running", "waiting", "stopped", "failed"})
    if (std::ranges::any_of(rows, [&](const batch_row& row) { return row.now.state == state; }))
      return state;
  return "done";
}

} // namespace

standing standing_without_run(const batch_game& game, bool owned) {
  return owned && game.problem == not_set_up ? standing{"running", "being set up"}
                                             : standing{"failed", game.problem};
}

void print_batch_status(const std::string& folder, bool as_json,
                        const std::map<std::string, std::string>& faults) {
  const auto record = read_batch(folder);
  const bool owned = batch_is_owned(folder);
  std::vector<batch_row> rows;
  json runs = json::array();
  for (const auto& game : record.games) {
    const std::string run = fs::path{folder} / game.name;
    batch_row row;
    json status{{"folder", run}, {"best", nullptr}, {"head", nullptr}, {"rounds", json::array()}};
    try {
      std::tie(row, status) = read_batch_run(run, game.name, as_json);
    } catch (const std::runtime_error& error) {
      row = failed_row(game.name, error.what());
      if (!game.problem.empty())
        row.now = standing_without_run(game, owned);
    }
    if (faults.contains(game.name))
      row.now = {"failed", faults.at(game.name)};
    status.update({{"name", game.name}, {"state", row.now.state}, {"reason", row.now.reason}});
    runs.push_back(std::move(status));
    rows.push_back(std::move(row));
  }
  const auto state = state_of_batch(rows);
  if (as_json)
    return print_json({{"state", state},
                       {"folder", folder},
                       {"runs", std::move(runs)},
                       {"spent", spending_json(total_of(rows))},
                       {"budget", record.budget}});
  fmt::print("{} is {}: {}\n\n{}", printable(folder), state, batch_summary(rows, record.budget),
             batch_table(rows, rows.size()));
  if (state == "stopped")
    fmt::print("\nCarry on:   {} resume {}\n", program_word(), shell_word(folder));
}

} // namespace rgc
