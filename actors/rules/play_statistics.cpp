#include "actors/rules/play_statistics.hpp"

#include "actors/rules/goals.hpp"
#include "actors/rules/statistics.hpp"
#include "messages/profile.hpp"

#include <boost/unordered/unordered_flat_set.hpp>

#include <numeric>
#include <set>

namespace rgc {
namespace {

using episode_group = std::vector<const episode_summary*>;

play_statistics statistics_of(const episode_group& episodes, bool trusts_identical) {
  play_statistics result{.episodes = static_cast<int>(episodes.size())};
  boost::unordered_flat_set<std::pair<std::string_view, outcome>> distinct(episodes.size());
  std::map<outcome, int> outcomes;
  std::map<std::string, std::vector<double>> numbers;
  auto& seconds = numbers["game_seconds"];
  for (const auto* summary : episodes) {
    distinct.emplace(summary->digest, summary->outcome);
    ++outcomes[summary->outcome];
    result.wins += summary->outcome == outcome::won ? 1 : 0;
    seconds.push_back(summary->game_seconds);
    for (const auto& [name, value] : summary->numbers)
      numbers[name].push_back(value);
    for (const auto& area : std::set(summary->areas.begin(), summary->areas.end()))
      ++result.areas[area].reached;
    if (!summary->areas.empty() && summary->outcome != outcome::won) {
      auto& last = result.areas[summary->lost_in.value_or(summary->areas.back())];
      ++(summary->outcome == outcome::lost ? last.lost : last.stalled);
    }
  }
  for (const auto& [how, count] : outcomes)
    result.outcomes[name_of(how)] = count;
  result.distinct_episodes = static_cast<int>(distinct.size());
  result.win_rate = static_cast<double>(result.wins) / result.episodes;
  if (!trusts_identical || result.episodes == 1 || result.distinct_episodes > 1)
    result.win_rate_interval = wilson_interval(result.wins, result.episodes);
  for (const auto& [name, values] : numbers)
    result.numbers[name] = {quantile_of(values, 0.1), quantile_of(values, 0.5),
                            quantile_of(values, 0.9)};
  return result;
}

target_report report_target(const target& band, const std::vector<episode_summary>& episodes,
                            const play_report& report) {
  target_report result{.name = band.name, .band = {band.min, band.max}};
  const auto what = measure_of(band);
  const auto samples = samples_of(what, episodes);
  if (samples.empty())
    return result;
  const auto& statistics = report.personas.at(name_of(what.persona));
  result.value = estimate_of(what, samples);
  const bool is_exact = !statistics.win_rate_interval;
  if (!is_exact)
    result.value_interval = what.is_win_rate() ? statistics.win_rate_interval
                                               : quantile_interval(samples, what.quantile);
  if (!result.value_interval && !is_exact)
    return result;
  const auto [low, high] = result.value_interval.value_or(interval{*result.value, *result.value});
  if (low >= band.min && high <= band.max)
    result.result = target_result::met;
  else if (high < band.min || low > band.max)
    result.result = target_result::missed;
  return result;
}

} // namespace

std::vector<double> samples_of(const measure& what, const std::vector<episode_summary>& episodes) {
  std::vector<double> samples;
  const auto counts = measures_difficulty(episodes);
  for (const auto& summary : episodes) {
    if (summary.persona != what.persona || !counts(summary))
      continue;
    if (what.is_win_rate())
      samples.push_back(summary.outcome == outcome::won ? 1 : 0);
    else if (what.number == "game_seconds")
      samples.push_back(summary.game_seconds);
    else if (const auto found = summary.numbers.find(what.number); found != summary.numbers.end())
      samples.push_back(found->second);
  }
  return samples;
}

double estimate_of(const measure& what, const std::vector<double>& samples) {
  return what.is_win_rate() ? std::accumulate(samples.begin(), samples.end(), 0.0) /
                                  static_cast<double>(samples.size())
                            : quantile_of(samples, what.quantile);
}

play_report report_on(const std::vector<episode_summary>& episodes,
                      const std::vector<target>& targets, const std::vector<goal_test>& goals,
                      bool trusts_identical) {
  std::map<std::string, episode_group> by_persona;
  std::map<std::string, episode_group> by_profile;
  const auto counts = measures_difficulty(episodes);
  for (const auto& summary : episodes) {
    if (counts(summary))
      by_persona[name_of(summary.persona)].push_back(&summary);
    by_profile[summary.profile].push_back(&summary);
  }
  play_report report;
  for (const auto& [name, group] : by_persona)
    report.personas[name] = statistics_of(group, trusts_identical);
  if (by_profile.size() > 1)
    for (const auto& [name, group] : by_profile)
      report.profiles[name] = statistics_of(group, trusts_identical);
  for (const auto& band : targets)
    report.targets.push_back(report_target(band, episodes, report));
  for (const auto& test : goals)
    report.goals.push_back(report_goal(test, episodes));
  return report;
}

bool has_left_band(const target_report& measured) {
  return measured.result == target_result::missed || !measured.value;
}

bool targets_undecided(const play_report& report) {
  return report.has_target(target_result::inconclusive) &&
         std::ranges::all_of(report.targets, [](const target_report& each) {
           return each.value && *each.value >= each.band[0] && *each.value <= each.band[1];
         });
}

std::vector<fault_count> count_faults(const std::vector<episode_summary>& candidate,
                                      const std::vector<episode_summary>& opponent) {
  std::map<finding_kind, std::map<std::pair<seed, persona>, std::array<bool, 2>>> struck;
  for (const std::size_t side : {0, 1})
    for (const auto& summary : side == 0 ? candidate : opponent)
      if (summary.fault)
        struck[*summary.fault][{summary.seed, summary.persona}][side] = true;
  std::vector<fault_count> counts;
  for (const auto& [kind, pairs] : struck) {
    auto& count = counts.emplace_back(fault_count{kind});
    for (const auto& [key, sides] : pairs)
      ++(!sides[1] ? count.only_candidate : sides[0] ? count.both : count.only_opponent);
  }
  return counts;
}

} // namespace rgc
