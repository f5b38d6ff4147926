#include "runtime/display/run_status.hpp"

#include "actors/rules/feedback.hpp"
#include "messages/text.hpp"
#include "runtime/display/event_text.hpp"
#include "runtime/display/figures.hpp"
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

bool uses_models(const run_state& state) {
  return std::ranges::any_of(all_of_enum<role>(),
                             [&](role who) { return !is_tuner(state.settings.agents.of(who)); });
}

std::string rounds_table(const run_state& state, const run_account& account) {
  const std::span all{account.rounds};
  std::vector<std::vector<std::string>> rows{{"round", "verdict", "why"}};
  if (uses_models(state))
    rows[0].insert(rows[0].begin() + 2, {"tokens", "cost", "agent time"});
  for (const auto& told : all.last(std::min(all.size(), most_rounds_shown))) {
    auto& row = rows.emplace_back(
        std::vector{std::to_string(told.round), told.label, one_line(told.reason, 160)});
    const auto spent = figures_of(told.spent);
    if (uses_models(state))
      row.insert(row.begin() + 2, {spent.tokens, spent.cost, spent.time});
  }
  return all.empty() ? "" : table(rows) + "\n";
}

std::string spending_text(const run_state& state, const run_account& account) {
  if (!uses_models(state) || state.spent.empty())
    return "";
  std::vector<std::vector<std::string>> rows{{"role", "calls", "tokens", "cost", "time"}};
  const auto add = [&](const std::string& name, const spending_figures& spent) {
    rows.push_back({name, std::to_string(spent.calls), spent.tokens, spent.cost, spent.time});
  };
  for (const auto& [name, spent] : state.spent)
    add(name, figures_of(spent));
  add("all", figures_of(total_with_open_call(state)));
  const auto rate = promotion_rate(state);
  if (!rate)
    return table(rows) + "\n";
  const int undone = count_of(account.rounds, round_fate::undone);
  return fmt::format("{}\n{} of rounds were promoted{}.\n", table(rows), percent_text(*rate),
                     undone > 0 ? fmt::format(", {} of them later undone", undone) : "");
}

std::string before_and_after(const run_account& account) {
  const auto& before = account.before->played.measured.value().report;
  const auto& after = account.after->played.measured.value().report;
  std::vector<std::vector<std::string>> rows{
      {"persona", "wins before", "wins after", "median play before", "after"}};
  for (const auto& [name, statistics] : after.personas) {
    const auto earlier = before.personas.find(name);
    const bool known = earlier != before.personas.end();
    rows.push_back({name, known ? win_rate_text(earlier->second) : "not played",
                    win_rate_text(statistics),
                    known ? figures_of(earlier->second).game_seconds : "",
                    figures_of(statistics).game_seconds});
  }
  // With one version so far, there is nothing to compare.
  if (!account.has_changed()) {
    rows[0] = {"persona", "", "wins", "", "median play"};
    for (auto& row : rows)
      row = {row[0], row[2], row[4]};
  }
  return table(rows) + (account.caveat.empty() ? "" : "  " + account.caveat + "\n") + "\n" +
         targets_table(after);
}

std::string faults_text(const run_account& account) {
  std::string text;
  for (const auto& fault : account.faults) {
    text += finding_text(fault.what);
    if (fault.side != account.after->side)
      text += fmt::format("    when it was played in round {}\n",
                          fault.side.substr(0, fault.side.find('-')));
  }
  return text.empty() ? "" : "Findings in the best version:\n" + text + "\n";
}

std::string picks_text(const run_account& account) {
  const std::span all{account.picks};
  std::string text;
  for (const auto& pick : all.last(std::min(all.size(), most_rounds_shown)))
    text += pick + "\n";
  return text;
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

json status_json(const std::string& folder, const run_story& story, const run_account& account) {
  const auto& state = story.state();
  json rounds = json::array();
  for (const auto& record : state.history) {
    const bool is_undone = account.rounds[rounds.size()].fate == round_fate::undone;
    rounds.emplace_back(record).update(
        {{"spent", spending_table_json(record.spent)}, {"undone", is_undone}});
  }
  const auto report = [](const std::optional<version_account>& version) {
    return version ? json(version->played.measured.value().report) : json();
  };
  json findings = json::array();
  for (const auto& fault : account.faults)
    findings.push_back(fault.what);
  return {{"state", account.now.state},
          {"reason", account.now.reason},
          {"progress", account.now.progress},
          {"folder", folder},
          {"best", state.best ? json(state.best->version) : json()},
          {"best_round", account.after ? json(account.after->round) : json()},
          {"head", story.log().entry(state.events).hash},
          {"events", state.events},
          {"rounds", std::move(rounds)},
          {"promotion_rate", promotion_rate(state)},
          {"picks", state.people.picks},
          {"seconds", state.active_seconds},
          {"spent", spending_json(total_with_open_call(state))},
          {"spent_by_role", spending_table_json(state.spent)},
          {"stated_preferences", stated_preferences(state)},
          {"open_issues", state.open_issues.size()},
          {"findings", std::move(findings)},
          {"comparable", account.caveat.empty()},
          {"before", report(account.before)},
          {"after", report(account.after)}};
}

void print_status(const std::string& folder, const run_story& story, bool as_json) {
  const auto& state = story.state();
  const auto account = account_of(story, folder);
  if (as_json)
    return print_json(status_json(folder, story, account));
  fmt::print("{} {} {} after {}: {}\n\n{}{}", printable(folder),
             story.is_past() ? fmt::format("was, at event {},", state.events) : "is",
             account.now.state, clock_time(state.active_seconds), printable(account.now.reason),
             rounds_table(state, account), spending_text(state, account));
  if (account.after)
    fmt::print("{}{}{}{}", before_and_after(account), faults_text(account), picks_text(account),
               what_changed(story.log(), state));
  if (account.after && !story.is_past())
    fmt::print("Play it:    {0} play {1}\nExport it:  {0} export {1} --out DIR\n", program_word(),
               shell_word(folder));
  if (!account.carry_on.empty())
    fmt::print("Carry on:   {}\n", account.carry_on);
}

} // namespace rgc
