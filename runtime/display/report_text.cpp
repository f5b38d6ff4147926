#include "runtime/display/report_text.hpp"

#include "runtime/display/figures.hpp"
#include "runtime/display/terminal.hpp"

#include <fmt/ranges.h>

namespace rgc {
namespace {

using text_rows = std::vector<std::vector<std::string>>;

std::string median_text(const play_statistics& statistics, const std::string& number) {
  const auto found = statistics.numbers.find(number);
  return found == statistics.numbers.end() ? "-" : fmt::format("{:.6g}", found->second.median);
}

std::string statistics_table(const std::string& heading,
                             const std::map<std::string, play_statistics>& groups) {
  text_rows rows{{heading, "episodes", "win rate (95% interval)", "median play", "progress",
                  "score", "outcomes"}};
  for (const auto& [name, statistics] : groups) {
    std::vector<std::string> outcomes;
    outcomes.reserve(statistics.outcomes.size());
    for (const auto& [end, count] : statistics.outcomes)
      outcomes.push_back(fmt::format("{} {}", count, end));
    rows.push_back({name, std::to_string(statistics.episodes), win_rate_text(statistics),
                    fmt::format("{:.1f} s", statistics.numbers.at("game_seconds").median),
                    median_text(statistics, "progress"), median_text(statistics, "score"),
                    fmt::to_string(fmt::join(outcomes, ", "))});
  }
  return groups.empty() ? "" : table(rows) + "\n";
}

std::string areas_table(const play_report& report) {
  constexpr std::size_t most_areas_shown = 12;
  std::map<std::string, area_statistics> totals;
  for (const auto& [who, statistics] : report.personas)
    for (const auto& [name, area] : statistics.areas) {
      auto& total = totals[name];
      total = {total.reached + area.reached, total.lost + area.lost, total.stalled + area.stalled};
    }
  std::vector<std::pair<std::string, area_statistics>> areas{totals.begin(), totals.end()};
  std::ranges::stable_sort(areas, std::greater{},
                           [](const auto& each) { return each.second.reached; });
  areas.resize(std::min(areas.size(), most_areas_shown));
  text_rows rows{{"area", "reached", "lost there", "stalled there"}};
  for (const auto& [name, area] : areas)
    rows.push_back({one_line(name, 40), std::to_string(area.reached), std::to_string(area.lost),
                    std::to_string(area.stalled)});
  return areas.size() < 2 ? "" : table(rows) + "\n";
}

std::string goals_table(const play_report& report) {
  text_rows rows{{"goal", "reached in", "passed in", "result"}};
  for (const auto& each : report.goals)
    rows.push_back({each.goal, std::to_string(each.episodes_reached),
                    std::to_string(each.episodes_passed), name_of(each.result)});
  return report.goals.empty() ? "" : table(rows) + "\n";
}

} // namespace

std::string win_rate_text(const play_statistics& statistics) {
  const auto figures = figures_of(statistics);
  return figures.interval.empty() ? figures.wins
                                  : fmt::format("{} ({})", figures.wins, figures.interval);
}

std::string win_rates_text(const play_report& report) {
  std::vector<std::string> parts;
  parts.reserve(report.personas.size());
  for (const auto& [name, statistics] : report.personas)
    parts.push_back(
        fmt::format("{} {} of {}", name, percent_text(statistics.win_rate), statistics.episodes));
  return fmt::to_string(fmt::join(parts, ", "));
}

std::string targets_table(const play_report& report) {
  text_rows rows{{"target", "band", "measured", "result"}};
  for (const auto& each : report.targets) {
    auto measured = each.value ? number_text(*each.value) : "never observed";
    if (each.value_interval)
      measured += fmt::format(" ({} to {})", number_text((*each.value_interval)[0]),
                              number_text((*each.value_interval)[1]));
    rows.push_back({each.name, fmt::format("{} to {}", each.band[0], each.band[1]), measured,
                    name_of(each.result)});
  }
  return report.targets.empty() ? "" : table(rows) + "\n";
}

std::string occurrence_text(const finding& found, bool by_explorer) {
  const auto count = fmt::format("in {} episode{}", found.episodes, found.episodes == 1 ? "" : "s");
  if (found.kind == finding_kind::wins_idle)
    return count + " with no input";
  if (by_explorer)
    return count + " of the explorer";
  return fmt::format("{}, such as --seed {} --persona {}", count, number_of(found.seed),
                     name_of(found.persona));
}

std::string finding_text(const finding& found, bool by_explorer) {
  constexpr std::size_t longest_stack = 600;
  auto text = fmt::format("  {}: {}\n    {}\n", name_of(found.kind), one_line(found.message, 400),
                          occurrence_text(found, by_explorer));
  if (const auto frames = found.stack.find("    at "); frames != std::string::npos)
    text += printable(found.stack.substr(frames, longest_stack)) + "\n";
  return text;
}

std::string findings_text(const play_report& report) {
  std::string text;
  for (const auto& each : report.findings)
    text += finding_text(each);
  return text;
}

std::string statistics_text(const play_report& report) {
  auto text = statistics_table("persona", report.personas) +
              statistics_table("profile", report.profiles) + areas_table(report) +
              targets_table(report) + goals_table(report);
  if (report.skipped > 0)
    text += fmt::format(
        "{} episodes were not played, since several before them hung or never loaded.\n",
        report.skipped);
  for_each_field(report.shortcuts, [&](const char* name, bool taken) {
    if (!taken)
      text += fmt::format(
          "Played without the shortcut {}, which would change this game's results.\n", name);
  });
  return text;
}

} // namespace rgc
