#include "actors/rules/promotion.hpp"

#include "actors/rules/close_round.hpp"
#include "actors/rules/fault_weighing.hpp"
#include "actors/rules/veto.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace rgc {
namespace {

bool unanimous(const run_state& state, const contest& held, bool (vote::*prefers)() const) {
  return std::ssize(held.votes) >= state.settings.review.orders &&
         std::ranges::all_of(held.votes, prefers);
}

int contests_won(const run_state& state) {
  return static_cast<int>(std::ranges::count_if(state.round->contests, [&](const contest& each) {
    return !each.against_anchor && unanimous(state, each, &vote::prefers_candidate);
  }));
}

std::string why_review_was_lost(const run_state& state) {
  const auto& last = state.round->contests.back();
  if (unanimous(state, last, &vote::prefers_opponent))
    return "the review preferred the incumbent";
  for (const auto& ballot : last.votes)
    if (ballot.winner == winner::undecidable || ballot.winner == winner::tie)
      return fmt::format("the review was {}: {}",
                         ballot.winner == winner::tie ? "a tie" : "undecidable", ballot.reasoning);
  return "the two orders of the review disagreed";
}

/// Whether measurement alone decides a contest for the candidate. A screen that goes blank may be
/// as bad as the fault that it replaces, and only the Reviewer sees that.
bool wins_by_soundness(const run_state& state, const contest& held) {
  return state.settings.method.vetoes && held.rollouts &&
         is_plainly_sounder(held.rollouts->weighing) &&
         held.rollouts->candidate.report.first_finding(finding_kind::blank_screen) == nullptr;
}

/// Nothing, if the candidate has not beaten the incumbent.
std::optional<std::string> why_it_won(const run_state& state) {
  if (contests_won(state) >= state.settings.review.pairs)
    return state.settings.review.orders > 1 ? "the review preferred it in both orders"
                                            : "the review preferred it";
  const auto& last = state.round->contests.back();
  if (!wins_by_soundness(state, last))
    return std::nullopt;
  const auto& weighed = last.rollouts->weighing.value();
  return fmt::format("it breaks in {} of {} episodes and the incumbent in {}, which outweighs a "
                     "review that did not prefer it",
                     weighed.in_candidate(), weighed.pairs, weighed.in_opponent());
}

/// What is wrong with a candidate, and would have vetoed it but for the incumbent's faults.
std::string flaws_to_mend(const rollouts_measured& played) {
  std::vector<std::string> flaws;
  for (const auto& count : played.faults)
    if (count.uncovered > 0 || (count.only_candidate > 0 && is_plainly_sounder(played.weighing)))
      flaws.push_back(fmt::format("{} in {} of {} episodes", name_of(count.kind),
                                  count.in_candidate(),
                                  played.candidate.report.episodes_with_scenarios()));
  for (const auto kind : played.uncovered_findings)
    flaws.push_back(name_of(kind));
  for (const auto& loss : played.lost_goals)
    flaws.push_back("the goal " + loss.goal);
  return flaws.empty() ? "" : fmt::format("; still to mend: {}", fmt::join(flaws, ", "));
}

} // namespace

bool is_playable(const play_report& report) {
  return report.faulty_episodes() * 2 < report.episodes() &&
         report.first_finding(finding_kind::blank_screen) == nullptr;
}

bool is_playable(const round_state& round) {
  const auto& played = round.contests.back().rollouts;
  return played && is_playable(played->candidate.report);
}

std::optional<review_extended> further_review(const run_state& state) {
  const auto& review = state.settings.review;
  const int won = contests_won(state);
  if (won < std::ssize(state.round->contests))
    return std::nullopt;
  if (won < review.pairs)
    return review_extended{false};
  if (review.drift_interval > 0 && state.promotions_since_anchor + 1 >= review.drift_interval)
    return review_extended{true};
  return std::nullopt;
}

round_decided decide(const run_state& state) {
  const auto& round = state.round.value();
  if (round.number == 0)
    return {state.rules, verdict::baseline, "the game as it was brought"};
  if (round.displaced)
    return {state.rules, verdict::abandoned,
            fmt::format("a person picked the version of round {} while this round was under way",
                        state.people.picks.back().round)};
  if (!round.abandoned.empty())
    return {state.rules, verdict::abandoned, round.abandoned};
  const auto vetoed = find_veto(state);
  if (vetoed && round.kept && round.kept->version != round.candidate.version)
    return {state.rules, verdict::baseline,
            "the first playable version, without the numbers that were found: " + vetoed->reason};
  if (vetoed && (state.incumbent() || !is_playable(round)))
    return {state.rules, verdict::rejected, vetoed->reason};
  if (!state.incumbent())
    return {state.rules, verdict::baseline,
            "the first playable version" + (vetoed ? ", despite " + vetoed->reason : "")};
  const auto won = why_it_won(state);
  if (!won)
    return {state.rules, verdict::rejected, why_review_was_lost(state)};
  const auto& last = round.contests.back();
  if (last.against_anchor && unanimous(state, last, &vote::prefers_opponent) &&
      !wins_by_soundness(state, last))
    return {
        state.rules, verdict::promoted,
        fmt::format(
            "it beat the incumbent but lost to {}, of {} promotions ago, which is the best again",
            state.anchor.value().version.brief(), state.promotions_since_anchor + 1),
        state.anchor.value().version};
  if (round.approved == false)
    return {state.rules, verdict::rejected, *won + ", but a person refused it"};
  return {state.rules, verdict::promoted,
          *won + (round.approved ? ", and a person approved" : "") +
              flaws_to_mend(measured_contest(round)->rollouts.value())};
}

} // namespace rgc
