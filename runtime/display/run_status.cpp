#include "runtime/display/run_status.hpp"

#include "actors/rules/feedback.hpp"
#include "messages/text.hpp"
#include "runtime/display/event_text.hpp"
#include "runtime/display/progress.hpp"
#include "runtime/display/report_text.hpp"
#include "runtime/display/terminal.hpp"
#include "runtime/version_changes.hpp"

#include <fmt/ranges.h>

#include <span>

namespace rgc {
namespace {

constexpr std::size_t most_rounds_shown = 20;
constexpr std::size_t most_files_shown = 8;

/// Of the rounds that had an incumbent to beat.
std::optional<double> promotion_rate(const run_state& state) {
  const auto contested = std::ranges::count_if(
      state.history, [](const round_record& each) { return each.incumbent.has_value(); });
  const auto promoted =
      std::ranges::count(state.history, verdict::promoted, &round_record::verdict);
  return contested == 0
             ? std::nullopt
             : std::optional{static_cast<double>(promoted) / static_cast<double>(contested)};
}

json spending_table_json(const spending_table& parts) {
  json entries = json::object();
  for (const auto& [name, spent] : parts)
    entries[name] = spending_json(spent);
  return entries;
}

std::string tokens_text(const spending& spent) {
  const auto& used = spent.usage;
  return used.input_tokens || used.output_tokens
             ? fmt::format("{} in, {} out", used.input_tokens.value_or(0),
                           used.output_tokens.value_or(0))
             : "unknown";
}

bool uses_models(const run_state& state) {
  return std::ranges::any_of(all_of_enum<role>(),
                             [&](role who) { return !is_tuner(state.settings.agents.of(who)); });
}

std::string rounds_table(const run_state& state) {
  const std::span all{state.history};
  std::vector<std::vector<std::string>> rows{{"round", "verdict", "why"}};
  if (uses_models(state))
    rows[0].insert(rows[0].begin() + 2, {"tokens", "cost", "agent time"});
  for (const auto& record : all.last(std::min(all.size(), most_rounds_shown))) {
    auto& row = rows.emplace_back(std::vector{std::to_string(record.round), name_of(record.verdict),
                                              one_line(record.reason, 160)});
    const auto total = total_of(record.spent);
    if (uses_models(state))
      row.insert(row.begin() + 2, {total.calls > 0 ? tokens_text(total) : "none", cost_text(total),
                                   clock_time(total.seconds)});
  }
  return all.empty() ? "" : table(rows) + "\n";
}

std::string spending_text(const run_state& state) {
  if (!uses_models(state) || state.spent.empty())
    return "";
  std::vector<std::vector<std::string>> rows{{"role", "calls", "tokens", "cost", "time"}};
  const auto add = [&](const std::string& name, const spending& spent) {
    rows.push_back({name, std::to_string(spent.calls), tokens_text(spent), cost_text(spent),
                    clock_time(spent.seconds)});
  };
  for (const auto& [name, spent] : state.spent)
    add(name, spent);
  add("all", total_with_open_call(state));
  const auto rate = promotion_rate(state);
  return table(rows) +
         (rate ? fmt::format("\n{:.0f}% of rounds were promoted.\n", 100 * *rate) : "\n");
}

std::string before_and_after(const run_state& state) {
  const auto& before = state.first->measured.value().report;
  const auto& after = state.best->measured.value().report;
  std::vector<std::vector<std::string>> rows{
      {"persona", "wins before", "wins after", "median play before", "after"}};
  const auto play_time = [](const play_statistics& statistics) {
    return fmt::format("{:.0f} s", statistics.numbers.at("game_seconds").median);
  };
  for (const auto& [name, statistics] : after.personas) {
    const auto earlier = before.personas.find(name);
    const bool known = earlier != before.personas.end();
    rows.push_back({name, known ? win_rate_text(earlier->second) : "not played",
                    win_rate_text(statistics), known ? play_time(earlier->second) : "",
                    play_time(statistics)});
  }
  // With one version so far, there is nothing to compare.
  if (state.first->version == state.best->version) {
    rows[0] = {"persona", "", "wins", "", "median play"};
    for (auto& row : rows)
      row = {row[0], row[2], row[4]};
  }
  auto faults = after;
  std::erase_if(faults.findings,
                [](const finding& each) { return each.kind == finding_kind::target_missed; });
  const std::string caveat =
      state.first->kit.policy == state.best->kit.policy
          ? ""
          : "  The policy has changed too, so these figures compare more than the two games.\n";
  return table(rows) + caveat + "\n" + targets_table(after) +
         (faults.findings.empty()
              ? ""
              : "Findings in the best version:\n" + findings_text(faults) + "\n");
}

std::string what_changed(const journal& log, const run_state& state) {
  auto [numbers, files] = changes_between(log.blobs(), state, *state.first, *state.best);
  const auto more = files.size() > most_files_shown
                        ? fmt::format(" and {} more", files.size() - most_files_shown)
                        : "";
  files.resize(std::min(files.size(), most_files_shown));
  auto text =
      files.empty()
          ? std::string{state.start.game ? "The best version is the game as it was brought.\n" : ""}
          : fmt::format("{}Files changed: {}{}\n",
                        numbers.empty() ? "" : "Numbers changed: " + changes_text(numbers) + "\n",
                        fmt::join(files, ", "), more);
  const auto newest_first = std::views::reverse(state.history);
  if (const auto searched = std::ranges::find_if(
          newest_first, [](const round_record& each) { return !each.inert.empty(); });
      searched != newest_first.end())
    text +=
        fmt::format("No effect on play: {}. Check that the game reads {}.\n",
                    fmt::join(searched->inert, ", "), searched->inert.size() == 1 ? "it" : "them");
  return printable(text);
}

} // namespace

standing standing_of(const run_state& state, bool owned) {
  if (state.ended) {
    const auto cause = state.ended->cause;
    return {cause == end_cause::finished ? "done"
            : cause == end_cause::failed ? "failed"
                                         : "stopped",
            state.ended->reason};
  }
  if (!owned)
    return {"stopped", "its process ended without warning"};
  if (!state.waiting_for.empty())
    return {"waiting", state.waiting_for};
  const auto next = next_step(state);
  const auto* work = std::get_if<stage>(&next);
  return {"running", work != nullptr ? stage_text(state, *work) : "between steps"};
}

standing with_progress(standing now, const std::optional<work_progress>& progress) {
  if (now.state == "running" && progress && progress->episodes > 0) {
    now.reason += progress_text(*progress);
    now.progress = progress;
  }
  return now;
}

spending total_with_open_call(const run_state& state) {
  auto total = state.total_spent();
  if (state.round && state.round->call)
    total.usage += state.round->call->usage;
  return total;
}

json spending_json(const spending& spent) {
  json entry = spent.usage;
  entry.update({{"calls", spent.calls},
                {"seconds", spent.seconds},
                {"unpriced_calls", spent.unpriced_calls},
                {"known_cost_usd", spent.usage.cost_usd}});
  if (spent.unpriced_calls > 0)
    entry["cost_usd"] = nullptr;
  return entry;
}

json status_json(const std::string& folder, const journal& log, const run_state& state,
                 const standing& now) {
  json rounds = json::array();
  for (const auto& record : state.history)
    rounds.emplace_back(record)["spent"] = spending_table_json(record.spent);
  const auto report = [](const std::optional<edition>& version) {
    return version && version->measured ? json(version->measured->report) : json();
  };
  return {{"state", now.state},
          {"reason", now.reason},
          {"progress", now.progress},
          {"folder", folder},
          {"best", state.best ? json(state.best->version) : json()},
          {"head", log.entry(state.events).hash},
          {"events", state.events},
          {"rounds", std::move(rounds)},
          {"promotion_rate", promotion_rate(state)},
          {"seconds", state.active_seconds},
          {"spent", spending_json(total_with_open_call(state))},
          {"spent_by_role", spending_table_json(state.spent)},
          {"stated_preferences", stated_preferences(state)},
          {"open_issues", state.open_issues.size()},
          {"before", report(state.first)},
          {"after", report(state.best)}};
}

std::string cost_text(const spending& spent) {
  const auto& cost = spent.usage.cost_usd;
  return spent.unpriced_calls == 0 ? fmt::format("${:.2f}", cost.value_or(0))
         : cost > 0                ? fmt::format("over ${:.2f}", *cost)
                                   : "unknown";
}

void print_status(const std::string& folder, const journal& log, const run_state& state,
                  bool as_json) {
  const bool is_past = state.events < log.head().events;
  const auto now = with_progress(standing_of(state, is_past || log.owned_elsewhere()),
                                 is_past ? std::nullopt : read_progress(folder));
  if (as_json)
    return print_json(status_json(folder, log, state, now));
  fmt::print("{} {} {} after {}: {}\n\n{}", printable(folder),
             is_past ? fmt::format("was, at event {},", state.events) : "is", now.state,
             clock_time(state.active_seconds), printable(now.reason), rounds_table(state));
  const auto program = program_word();
  fmt::print("{}", spending_text(state));
  if (state.best)
    fmt::print("{}{}", before_and_after(state), what_changed(log, state));
  if (is_past)
    return;
  if (state.best)
    fmt::print("Play it:    {0} play {1}\nExport it:  {0} export {1} --out DIR\n", program,
               shell_word(folder));
  if (now.state == "stopped")
    fmt::print("Carry on:   {} resume {}\n", program, shell_word(folder));
}

} // namespace rgc
