#include "actors/playtest/playtest.hpp"
#include "actors/playtest/preflight.hpp"
#include "actors/playtest/sampling.hpp"
#include "actors/playtest/soft_lock.hpp"
#include "actors/roles/losses.hpp"
#include "actors/roles/roles.hpp"
#include "actors/roles/run_plan.hpp"
#include "actors/rules/clear_answers.hpp"
#include "actors/rules/fault_weighing.hpp"
#include "actors/rules/play_statistics.hpp"
#include "actors/rules/policy_choice.hpp"
#include "actors/rules/veto.hpp"

#include <algorithm>
#include <future>

namespace rgc {
namespace {

/// The shares of `play.minutes`. A version with no opponent gets half of the last.
constexpr double share_for_cross_play = 0.12;
constexpr double share_for_old_faults = 0.1;
constexpr double share_for_rollouts = 0.85;
/// About what a side's replays, pictures and controls cost, in whole episodes.
constexpr int episodes_to_conclude = 12;
/// Fewer would show a Reviewer too little, and miss too many faults, however clear the targets are.
constexpr int fewest_whole_episodes = 30;

time_budget budget_for(const step_context& context, double share, double further_seconds = 0) {
  return {context.state.settings.play.minutes * 60 * share + further_seconds, context.shop.workers};
}

/// The plans of the candidate and, if there is one, of its opponent, each with its chosen policy.
std::vector<playtest_plan> contest_plans(const step_context& context, stage purpose) {
  const auto& candidate = context.round().candidate;
  const auto& chosen = context.round().contests.back().policies;
  std::vector plans{
      plan_for(context, candidate.version, chosen ? chosen->candidate : candidate.kit, purpose)};
  plans[0].goals = candidate.tests;
  plans[0].exhibits = true;
  if (const auto* opponent = context.state.opponent()) {
    auto& other = plans.emplace_back(
        plan_for(context, opponent->version, chosen ? chosen->opponent : opponent->kit, purpose));
    other.goals = opponent->tests;
    other.exhibits = true;
    other.personas = plans[0].personas;
    plans[0].winnable |= opponent->measured && opponent->measured->report.wins() > 0;
  }
  for (auto& plan : plans)
    plan.trusts_identical = context.state.rules < 3;
  return plans;
}

blob_id put_summaries(const step_context& context, const std::vector<episode_summary>& summaries) {
  return context.shop.blobs.put(json_text(summaries));
}

measurement store_measurement(const step_context& context, const rollouts& played,
                              const playtest_result& result) {
  file_tree files;
  for (const auto& [name, content] : result.evidence)
    files[name] = {context.shop.blobs.put(content)};
  return {result.report, put_summaries(context, played.summaries()),
          put_tree(context.shop.blobs, files),
          static_cast<int>(std::ceil(played.seconds_per_episode()))};
}

/// Plays the opponent on until it has shown each fault that looked new, or would have done so ten
/// times over if it had the fault as often as the candidate. If time runs out, the fault is new.
void look_for_old_faults(const step_context& context, const rollouts& opponent,
                         const rollouts_measured* earlier, time_budget time,
                         rollouts_measured& result) {
  constexpr int most_episodes = 2000;
  const auto& effort = context.state.settings.play;
  const auto play = time.charging(context.play);
  rollouts further{opponent.plan, opponent.path};
  further.plan.first_seed = further.plan.first_seed + opponent.count;
  auto& batches = result.further_batches;
  const auto next_count = [&](int enough) {
    const int wanted = std::min(enough, further.count + opponent.count);
    if (effort.episodes)
      return wanted;
    if (earlier != nullptr)
      return batches.size() < earlier->further_batches.size()
                 ? std::min(wanted, earlier->further_batches[batches.size()])
                 : 0;
    const double per_seed = opponent.seconds_per_episode() *
                            static_cast<double>(opponent.plan.personas.size()) / time.workers();
    const double left = time.left();
    return left >= per_seed * (wanted - further.count)
               ? wanted
               : further.count + static_cast<int>(std::max(left, 0.0) / per_seed);
  };
  for (auto& count : result.faults) {
    if (!looks_new(count))
      continue;
    const int enough = std::min(10 * opponent.count / count.only_candidate, most_episodes);
    const auto seen = [&] {
      return static_cast<int>(
          std::ranges::count(further.summaries(), count.kind, &episode_summary::fault));
    };
    context.meter.begin("looking for the same fault in the incumbent");
    for (int next = 0; seen() == 0 && (next = next_count(enough)) > further.count;) {
      further.extend_to(play, batches.emplace_back(next));
      if (count.kind == finding_kind::soft_lock)
        mark_soft_locks(play, further);
    }
    count.further_opponent = seen();
  }
  if (further.count > 0)
    result.further_episodes = put_summaries(context, further.summaries());
}

/// A version that has been measured has had its shortcuts proven, and checked by replays too.
shortcuts_proven prove(const step_context& context, const std::vector<playtest_plan>& plans) {
  const auto* opponent = context.state.opponent();
  auto other = std::async(std::launch::async, [&] {
    if (opponent == nullptr)
      return fast_path{};
    if (!opponent->measured || opponent->measured->seconds_per_episode == 0)
      return preflight(context.play, plans[1]);
    const auto& report = opponent->measured->report;
    return fast_path{report.shortcuts, report.first_finding(finding_kind::hang) != nullptr};
  });
  const auto own = preflight(context.play, plans[0]);
  return {own, other.get()};
}

sampling rollout_sampling(const step_context& context, const std::vector<rollouts>& sides) {
  const auto& settings = context.state.settings;
  const auto wanted = [&effort = settings.play, &sides](int played) {
    const auto undecided = [](const rollouts& side) {
      return targets_undecided(
          report_on(side.summaries(), side.plan.targets, {}, side.plan.trusts_identical));
    };
    if (const int first = effort.episodes.value_or(usual_episodes); played < first)
      return first;
    return played < effort.max_episodes && std::ranges::any_of(sides, undecided)
               ? std::min(2 * played, effort.max_episodes)
               : played;
  };
  const auto is_clear = [&settings, &sides](int look) {
    if (sides.size() > 1 && settings.method.vetoes &&
        fault_is_clear(sides[0].summaries(), sides[1].summaries(), look))
      return true;
    return std::ranges::all_of(sides, [&](const rollouts& side) {
      return std::ssize(side.engine_seconds) >= fewest_whole_episodes &&
             targets_are_clear(side.plan.targets, side.summaries(), look);
    });
  };
  return {wanted, is_clear, episodes_to_conclude};
}

/// Plays the sides for as long as time allows, and concludes each.
std::vector<playtest_result> measure_in_time(const step_context& context,
                                             std::vector<rollouts>& sides,
                                             std::vector<int>& batches, double& spare_seconds) {
  // If a shortcut has to go, play is slower, and the counts are chosen anew.
  for (double share = share_for_rollouts * static_cast<double>(sides.size()) / 2;; share /= 2) {
    auto time = budget_for(context, share);
    context.meter.begin("");
    batches = rollout_sampling(context, sides).within(time, context.play, sides, context.meter);
    context.meter.begin("replaying and taking pictures");
    std::vector<playtest_result> results;
    for (auto& side : sides) {
      auto result = try_to_conclude(time.charging(context.play), side);
      if (!result)
        break;
      results.push_back(std::move(*result));
    }
    spare_seconds = std::max(time.left(), 0.0);
    if (results.size() == sides.size())
      return results;
    for (auto& side : sides)
      side.start_again(side.path);
  }
}

} // namespace

policies_chosen choose_policies(const step_context& context, const policies_chosen* earlier) {
  const auto& candidate = context.round().candidate;
  const auto& opponent = *context.state.opponent();
  context.meter.begin("proving shortcuts");
  policies_chosen chosen;
  chosen.proven = prove(context, contest_plans(context, stage::preflight));
  std::vector<rollouts> trials;
  for (const auto* version : {&candidate, &opponent})
    for (const auto& kit : {opponent.kit, candidate.kit}) {
      auto plan = plan_for(context, version->version, kit, stage::choose_policies);
      plan.personas = {persona::expert};
      trials.push_back(
          {plan, version == &candidate ? chosen.proven->candidate : chosen.proven->opponent});
    }

  const auto& set_count = context.state.settings.play.episodes;
  const int episodes = std::max(set_count.value_or(usual_episodes) / 3, 1);
  context.meter.begin("");
  if (earlier != nullptr) {
    chosen.batches = earlier->batches.empty() ? std::vector{episodes} : earlier->batches;
    play_batches(context.play, trials, chosen.batches);
  } else {
    const auto is_clear = [&](int look) {
      return better_policy_is_clear(trials[0].summaries(), trials[1].summaries(), look) &&
             better_policy_is_clear(trials[2].summaries(), trials[3].summaries(), look);
    };
    auto time = budget_for(context, share_for_cross_play);
    const sampling sample{[&](int) { return episodes; }, is_clear};
    chosen.batches = set_count ? sample.in_full(context.play, trials, context.meter)
                               : sample.within(time, context.play, trials, context.meter);
  }
  for (const auto& trial : trials)
    chosen.episodes.push_back(put_summaries(context, trial.summaries()));
  const auto choice_from = [&](std::size_t first) {
    return better_kit(opponent.kit, trials[first].summaries(), candidate.kit,
                      trials[first + 1].summaries());
  };
  chosen.candidate = choice_from(0);
  chosen.opponent = choice_from(2);
  return chosen;
}

shortcuts_proven prove_shortcuts(const step_context& context) {
  return prove(context, contest_plans(context, stage::preflight));
}

rollouts_measured measure_rollouts(const step_context& context, const rollouts_measured* earlier) {
  const auto& proven = context.round().contests.back().shortcuts.value();
  std::vector<rollouts> sides;
  for (auto& plan : contest_plans(context, stage::rollouts))
    sides.push_back({std::move(plan), sides.empty() ? proven.candidate : proven.opponent});

  rollouts_measured result;
  std::vector<playtest_result> results;
  double spare_seconds = 0;
  if (context.state.settings.play.episodes)
    result.batches = rollout_sampling(context, sides).in_full(context.play, sides, context.meter);
  else if (earlier != nullptr)
    play_batches(context.play, sides, result.batches = earlier->batches);
  else
    results = measure_in_time(context, sides, result.batches, spare_seconds);
  if (results.empty()) {
    context.meter.begin("replaying and taking pictures");
    for (auto& side : sides)
      results.push_back(conclude(context.play, side));
  }

  result.candidate = store_measurement(context, sides[0], results[0]);
  if (sides.size() == 1) {
    result.faults = count_faults(sides[0].summaries(), {});
    return result;
  }
  result.opponent = store_measurement(context, sides[1], results[1]);
  compare_faults(sides[0].summaries(), sides[1].summaries(), context.state.settings.targets,
                 context.state.rules, result);
  if (!context.state.settings.method.vetoes)
    return result;
  look_for_old_faults(context, sides[1], earlier,
                      budget_for(context, share_for_old_faults, spare_seconds), result);
  if (context.state.rules >= 3) {
    const played_contest held{context.play, sides[0], sides[1], result};
    result.lost_goals = explain_lost_goals(held);
    result.uncovered_findings = uncovered_findings(held, results[0].findings);
  }
  return result;
}

} // namespace rgc
