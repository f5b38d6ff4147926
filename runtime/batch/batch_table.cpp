#include "runtime/batch/batch_table.hpp"

#include "engines/agents/provider/usage_meter.hpp"
#include "runtime/display/figures.hpp"
#include "runtime/display/terminal.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace rgc {
namespace {

/// The most urgent first.
constexpr std::array run_states{"running", "waiting", "failed", "stopped", "done"};

} // namespace

batch_row row_of(const std::string& name, const run_state& state, bool owned) {
  const auto now = standing_of(state, owned);
  return {name,
          now,
          state.rounds_done(),
          state.settings.rounds,
          count_of(round_accounts(state, now), round_fate::promoted),
          total_with_open_call(state)};
}

batch_row failed_row(const std::string& name, const std::string& problem) {
  return {name, {"failed", problem}};
}

spending total_of(const std::vector<batch_row>& rows) {
  spending total;
  for (const auto& row : rows)
    total += row.spent;
  return total;
}

std::string batch_summary(const std::vector<batch_row>& rows, const shared_caps& budget) {
  std::vector<std::string> counts;
  for (const auto* state : run_states)
    if (const auto count =
            std::ranges::count_if(rows, [&](const auto& row) { return row.now.state == state; });
        count > 0)
      counts.push_back(fmt::format("{} {}", count, state));
  const auto total = total_of(rows);
  auto text = fmt::to_string(fmt::join(counts, ", "));
  if (budget.cost_usd)
    text += fmt::format("; {} of {}", cost_text(total), money_text(*budget.cost_usd));
  else if (total.usage.cost_usd > 0)
    text += "; " + cost_text(total);
  if (budget.tokens)
    text += fmt::format("; {} of {} tokens", tokens_of(total.usage), *budget.tokens);
  return text;
}

std::string batch_table(std::vector<batch_row> rows, std::size_t most) {
  if (rows.size() > most) {
    std::ranges::stable_sort(rows, {}, [](const batch_row& row) {
      return std::ranges::find(run_states, row.now.state);
    });
    rows.resize(most);
  }
  std::vector<std::vector<std::string>> cells{{"run", "state", "rounds", "promoted", "cost", ""}};
  cells.reserve(rows.size() + 1);
  for (const auto& row : rows)
    cells.push_back(
        {one_line(row.name, 40), row.now.state,
         std::to_string(row.rounds_done) + (row.rounds ? fmt::format(" of {}", *row.rounds) : ""),
         std::to_string(row.promoted), cost_text(row.spent), one_line(row.now.reason, 200)});
  return table(cells);
}

} // namespace rgc
