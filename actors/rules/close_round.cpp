#include "actors/rules/close_round.hpp"
#include "actors/rules/veto.hpp"

#include <algorithm>

namespace rgc {
namespace {

constexpr std::size_t inferred_preferences_kept = 12;

/// Gives each issue an id and the version that showed it; one that both showed goes with
/// `survivor`.
std::vector<tracked_issue> issues_of(const run_state& state, const version_id& survivor) {
  const auto& round = *state.round;
  std::vector<tracked_issue> issues;
  for (const auto& each : round.contests)
    for (const auto& ballot : each.votes)
      for (const auto& raised : ballot.issues) {
        const auto& opponent = (each.against_anchor ? state.anchor : state.best).value().version;
        const auto& version = raised.seen_in == bundle_side::both        ? survivor
                              : raised.seen_in == ballot.candidate_label ? round.candidate.version
                                                                         : opponent;
        issues.push_back(
            {fmt::format("r{}-issue{}", round.number, issues.size() + 1), version, raised});
      }
  return issues;
}

/// A promoted plan fixes the issues that it addressed, unless play contradicts one of its goals.
std::vector<std::string> close_fixed_issues(run_state& state) {
  const auto& plan = state.round->plan.value();
  for (const auto& report : state.round->candidate.measured.value().report.goals) {
    const bool is_new = std::ranges::count(plan.goals, report.goal, &goal::id) > 0;
    if (is_new &&
        (report.result == goal_result::failed || report.result == goal_result::not_reached))
      return {};
  }
  std::vector<std::string> fixed;
  for (const auto& id : plan.addresses_issues)
    if (std::erase_if(state.open_issues, [&](const tracked_issue& each) { return each.id == id; }) >
        0)
      fixed.push_back(id);
  return fixed;
}

void remember_preferences(run_state& state) {
  auto& known = state.inferred_preferences;
  for (const auto& each : state.round->contests)
    for (const auto& ballot : each.votes)
      for (const auto& text : ballot.inferred_preferences) {
        std::erase(known, text);
        known.push_back(text);
      }
  while (known.size() > inferred_preferences_kept)
    known.pop_front();
}

void crown(run_state& state, const round_decided& decision) {
  const auto& round = *state.round;
  state.best = decision.reverted_to ? state.anchor : round.candidate;
  ++state.promotions_since_anchor;
  if (!state.anchor || round.contests.back().against_anchor) {
    state.anchor = state.best;
    state.promotions_since_anchor = 0;
  }
  if (!state.first)
    state.first = state.best;
}

} // namespace

const contest* measured_contest(const round_state& round) {
  const contest* last = nullptr;
  for (const auto& each : round.contests)
    if (each.rollouts && !each.against_anchor)
      last = &each;
  return last;
}

round_state as_decided(const run_state& state) {
  auto round = state.round.value();
  if (round.kept && round.kept->version != round.candidate.version && find_veto(state)) {
    round.candidate = *round.kept;
    round.contests = round.contests_of_kept;
    round.balanced.value().changes.clear();
  }
  return round;
}

void close_round(run_state& state, const round_decided& decision) {
  auto& round = state.round.value();
  const bool kept = decision.verdict == verdict::baseline || decision.verdict == verdict::promoted;
  round_record record{.round = round.number,
                      .verdict = decision.verdict,
                      .reason = decision.reason,
                      .reverted_to = decision.reverted_to,
                      .hypothesis = round.plan ? round.plan->hypothesis : "",
                      .spent = round.spent};
  if (state.best)
    record.incumbent = state.best->version;
  if (round.number == 0 || round.build || round.balanced)
    record.candidate = round.candidate.version;
  if (round.balanced) {
    record.changes = round.balanced->changes;
    record.inert = round.balanced->inert;
  }
  if (const auto* last = measured_contest(round)) {
    round.candidate.measured = last->rollouts->candidate;
    if (last->policies)
      round.candidate.kit = last->policies->candidate;
    // A rejected candidate's policy is not inherited, and neither is what it measured.
    if (state.best && (!last->policies || last->policies->opponent == state.best->kit))
      state.best->measured = last->rollouts->opponent;
  }

  const auto survivor = kept ? decision.reverted_to.value_or(round.candidate.version)
                             : record.incumbent.value_or(version_id{});
  auto issues = issues_of(state, survivor);
  if (decision.verdict == verdict::promoted && !decision.reverted_to)
    record.fixed_issues = close_fixed_issues(state);
  std::ranges::copy_if(issues, std::back_inserter(state.open_issues),
                       [&](const tracked_issue& each) { return each.seen_in == survivor; });
  remember_preferences(state);
  if (kept)
    crown(state, decision);
  state.rejections_in_a_row = kept ? 0 : state.rejections_in_a_row + 1;

  state.history.push_back(record);
  state.recent.push_back({std::move(record), std::move(round), std::move(issues)});
  while (std::ssize(state.recent) > state.settings.method.feedback_rounds)
    state.recent.pop_front();
  state.round.reset();
}

} // namespace rgc
