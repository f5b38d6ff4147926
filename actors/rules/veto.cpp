#include "actors/rules/veto.hpp"

#include "actors/rules/statistics.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace rgc {
namespace {

constexpr double significance = 0.05;

bool significantly_more(int first, int second) {
  return paired_p_value(first, second) < significance;
}

veto veto_for(const play_report& report, finding_kind kind, std::string_view comparison) {
  const auto* seen = report.first_finding(kind);
  const auto blame = kind == finding_kind::policy_error ? veto::suspect::policy
                     : kind == finding_kind::never_won  ? veto::suspect::either
                                                        : veto::suspect::game;
  auto reason = fmt::format("{}{}", name_of(kind), comparison);
  if (seen != nullptr)
    reason += fmt::format(" (seed {}): {}", number_of(seen->seed), seen->message);
  return {std::move(reason), blame};
}

/// They are counted, since mending some may let play reach others that were always there.
std::optional<veto> wrong_case_veto(const rollouts_measured& played) {
  const auto messages_in = [](const play_report& report) {
    std::set<std::string> messages;
    for (const auto& each : report.findings)
      if (each.kind == finding_kind::wrong_case)
        messages.insert(each.message);
    return messages;
  };
  const auto now = messages_in(played.candidate.report);
  const auto before = messages_in(played.opponent ? played.opponent->report : play_report{});
  if (now.size() <= before.size())
    return std::nullopt;
  std::vector<std::string> added;
  std::ranges::set_difference(now, before, std::back_inserter(added));
  return veto{fmt::format("wrong_case: {}", fmt::join(added, "; "))};
}

std::optional<veto> fault_veto(const rollouts_measured& played) {
  const auto& report = played.candidate.report;
  for (const auto& count : played.faults) {
    const int in_opponent = count.only_opponent + count.both;
    if (significantly_more(count.only_candidate, count.only_opponent) ||
        (looks_new(count) && count.further_opponent == 0))
      return veto_for(report, count.kind,
                      fmt::format(" in {} of {} episodes{}", count.only_candidate + count.both,
                                  report.episodes_with_scenarios(),
                                  played.opponent
                                      ? fmt::format(", against {} for the incumbent", in_opponent)
                                      : ""));
  }
  // These are findings about a whole version rather than about one episode.
  using enum finding_kind;
  for (const auto kind : {policy_error, blank_screen, wins_idle, not_reproducible}) {
    const bool counted = std::ranges::count(played.faults, kind, &fault_count::kind) > 0;
    const bool old = played.opponent && played.opponent->report.first_finding(kind) != nullptr;
    if (report.first_finding(kind) != nullptr && !counted && !old)
      return veto_for(report, kind, "");
  }
  return wrong_case_veto(played);
}

std::optional<veto> regression_veto(const play_report& candidate, const play_report& incumbent) {
  if (candidate.wins() == 0 && significantly_more(incumbent.wins(), 0))
    return veto{fmt::format("never_won: it was won in none of {} episodes, and the incumbent in {}",
                            candidate.episodes(), incumbent.wins()),
                veto::suspect::either};
  for (const auto& before : incumbent.goals) {
    const auto after = std::ranges::find(candidate.goals, before.goal, &goal_report::goal);
    if (after != candidate.goals.end() && before.result == goal_result::passed &&
        after->result != goal_result::passed &&
        significantly_more(before.episodes_passed, after->episodes_passed))
      return veto{
          fmt::format(
              "lost the acceptance goal {}: it passed in {} episodes, and in {} of the incumbent's",
              before.goal, after->episodes_passed, before.episodes_passed),
          veto::suspect::either};
  }
  for (const auto& before : incumbent.targets) {
    const auto after = std::ranges::find(candidate.targets, before.name, &target_report::name);
    // A number that is no longer observed has left its band as surely as one that moved.
    if (after != candidate.targets.end() && before.result == target_result::met &&
        (after->result == target_result::missed || !after->value))
      return veto{fmt::format("target_missed: {} left its band [{}, {}], which the incumbent meets",
                              before.name, before.band[0], before.band[1]),
                  veto::suspect::either};
  }
  return std::nullopt;
}

} // namespace

bool looks_new(const fault_count& count) {
  return count.only_candidate > 0 && count.only_opponent + count.both == 0 &&
         !significantly_more(count.only_candidate, 0);
}

std::optional<veto> find_veto(const run_state& state) {
  const auto& round = state.round.value();
  const bool will_change = round.plan && !round.plan->balance.empty() && !round.balanced;
  if (state.incumbent() && round.candidate.version == state.incumbent()->version && !will_change) {
    const auto why = round.balanced ? round.balanced->shortfall : "";
    return veto{"its content is identical to the incumbent's" + (why.empty() ? "" : ": " + why)};
  }
  if (round.check && !round.check->problem.empty())
    return veto{round.check->problem};
  const auto& present = round.contests.back();
  if (!present.rollouts || present.against_anchor || !state.settings.method.vetoes)
    return std::nullopt;
  const auto& played = *present.rollouts;
  if (auto found = fault_veto(played))
    return found;
  return played.opponent ? regression_veto(played.candidate.report, played.opponent->report)
                         : std::nullopt;
}

} // namespace rgc
