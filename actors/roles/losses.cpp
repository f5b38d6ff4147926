#include "actors/roles/losses.hpp"

#include "actors/rules/fault_weighing.hpp"
#include "actors/rules/goals.hpp"
#include "actors/rules/veto.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// Whether the opponent breaks before these inputs of the candidate's have been played.
bool breaks_opponent(const played_contest& held, const episode_request& request) {
  const auto played = held.opponent.play_inputs(held.play, {request}).front();
  return played &&
         (played->fault || ends_like_a_lock(summarise(held.opponent.plan, {request.seed}, *played),
                                            held.opponent.summaries()));
}

bool passed(const episode_summary& summary, const std::string& goal) {
  return summary.goals.contains(goal) && summary.goals.at(goal);
}

/// A few episodes that did not pass. First come those that the opponent passed without breaking,
/// and then those in which the goal's situation arose.
std::vector<const played_episode*> examples_of_loss(const played_contest& held,
                                                    const std::string& goal) {
  constexpr std::size_t most_examples = 4;
  std::set<std::pair<seed, persona>> sound_passes;
  for (const auto& each : held.opponent.episodes)
    if (!each.summary.fault && passed(each.summary, goal))
      sound_passes.emplace(each.summary.seed, each.summary.persona);
  std::vector<const played_episode*> examples;
  for (const auto& each : held.candidate.episodes)
    if (!passed(each.summary, goal))
      examples.push_back(&each);
  std::ranges::stable_sort(examples, std::greater{}, [&](const played_episode* each) {
    const auto& summary = each->summary;
    return std::tuple{sound_passes.contains({summary.seed, summary.persona}),
                      summary.goals.contains(goal), summary.persona};
  });
  examples.resize(std::min(examples.size(), most_examples));
  return examples;
}

lost_goal explain_loss(const played_contest& held, const goal_test& test) {
  lost_goal loss{test.goal};
  for (const auto* example : examples_of_loss(held, test.goal)) {
    outing again{example->game_seed};
    again.steps.inputs = held.candidate.record_of(*example).inputs;
    auto request = request_for(held.candidate.plan, again, example->summary.persona);
    const auto played = held.candidate.play_inputs(held.play, {request}).front().value();
    const auto miss = explain_miss(test, request.watch, played);
    request.max_frames = request.stretch_frames = miss.frame + 1;
    loss = {test.goal, example->summary.seed, example->summary.persona, miss.account,
            test.expect == expectation::always && miss.frame > 0 &&
                is_plainly_sounder(held.measured.weighing) && breaks_opponent(held, request)};
    if (!loss.uncovered)
      break;
  }
  return loss;
}

} // namespace

std::vector<lost_goal> explain_lost_goals(const played_contest& held) {
  std::vector<lost_goal> losses;
  const auto& tests = held.candidate.plan.goals;
  for (const auto& before : held.measured.opponent.value().report.goals)
    if (loses_goal(held.measured.candidate.report, before))
      losses.push_back(
          explain_loss(held, *std::ranges::find(tests, before.goal, &goal_test::goal)));
  return losses;
}

std::vector<finding_kind> uncovered_findings(const played_contest& held,
                                             const std::vector<documented_finding>& findings) {
  using enum finding_kind;
  if (!is_plainly_sounder(held.measured.weighing))
    return {};
  std::vector<finding_kind> kinds;
  for (const auto kind : {blank_screen, wins_idle, not_reproducible, wrong_case}) {
    const auto seen = std::ranges::find(
        findings, kind, [](const documented_finding& each) { return each.what.kind; });
    if (seen != findings.end() &&
        breaks_opponent(held,
                        replay_request(held.candidate.plan, {seen->how.seed, seen->what.persona},
                                       seen->how.inputs)))
      kinds.push_back(kind);
  }
  return kinds;
}

} // namespace rgc
