#include "actors/playtest/insight.hpp"

#include "actors/playtest/input_sequence.hpp"
#include "actors/rules/statistics.hpp"
#include "messages/profile.hpp"

#include <span>

namespace rgc {
namespace {

constexpr std::size_t most_controls_listed = 8;
constexpr std::size_t dominance_seeds = 6;
/// In a shorter playtest the trial would be much of the work.
constexpr int episodes_worth_a_dominance_trial = 20;

group_insight insight_of(const habits& group) {
  group_insight result{.events = group.events};
  for (const auto& [name, use] : group.controls)
    result.controls.push_back(
        {name, static_cast<double>(use.presses) / static_cast<double>(group.presses)});
  std::ranges::stable_sort(result.controls, std::greater{}, &control_share::share);
  result.controls.resize(std::min(result.controls.size(), most_controls_listed));
  return result;
}

skill_insight compare_personas(const rollouts& played) {
  skill_insight result{.stronger = played.plan.personas.back(),
                       .weaker = played.plan.personas.front()};
  std::map<seed, const episode_summary*> weak;
  for (const auto& each : played.episodes)
    if (each.summary.persona == result.weaker && !each.summary.fault)
      weak[each.summary.seed] = &each.summary;
  for (const auto& each : played.episodes) {
    const auto other = weak.find(each.summary.seed);
    if (each.summary.persona != result.stronger || each.summary.fault || other == weak.end())
      continue;
    ++result.seeds;
    result.better += standing_of(each.summary) > standing_of(*other->second) ? 1 : 0;
    result.worse += standing_of(each.summary) < standing_of(*other->second) ? 1 : 0;
  }
  constexpr double significance = 0.05;
  if (paired_p_value(result.better, result.worse) < significance)
    result.verdict = skill_verdict::rewarded;
  else if (paired_p_value(result.worse, result.better) < significance)
    result.verdict = skill_verdict::punished;
  return result;
}

/// On how many of the seeds a player who only repeats `cycle` does as well as the policy did.
int seeds_matched(const play_function& play, const rollouts& played, const input_record& cycle,
                  std::span<const played_episode* const> rivals) {
  input_record inputs{cycle.actions};
  const int limit = std::max(played.plan.max_frames, played.plan.stretch_frames);
  for (int turns = limit / frames_in(cycle) + 1; turns > 0; --turns)
    inputs.steps.insert(inputs.steps.end(), cycle.steps.begin(), cycle.steps.end());
  std::vector<episode_request> requests;
  for (const auto* rival : rivals)
    requests.push_back(replay_request(played.plan, rival->game_slot(), inputs));
  const auto results = played.play_inputs(play, std::move(requests));
  int matched = 0;
  for (std::size_t index = 0; index < results.size(); ++index)
    if (const auto& result = results[index];
        result && !result->fault &&
        (result->outcome == outcome::won ||
         standing_of(summarise(played.plan, rivals[index]->slot(), *result)) >=
             standing_of(rivals[index]->summary)))
      ++matched;
  return matched;
}

/// Whether there is anything to match: a policy that gets nowhere is no yardstick.
bool is_yardstick(const played_episode& each) {
  const auto [won, progress, score, seconds] = standing_of(each.summary);
  return !each.summary.fault && starts_ordinarily(each.summary.profile) &&
         (won || progress > 0 || score > 0);
}

std::optional<dominance_insight> try_one_action(const play_function& play, const rollouts& played) {
  const auto strongest = played.plan.personas.back();
  std::vector<const played_episode*> rivals;
  for (const auto& each : played.episodes)
    if (each.summary.persona == strongest && rivals.size() < dominance_seeds && is_yardstick(each))
      rivals.push_back(&each);
  if (rivals.size() < dominance_seeds)
    return std::nullopt;
  const auto& controls = played.tally.personas.at(name_of(strongest)).controls;
  const auto commonest =
      std::ranges::max_element(controls, {}, [](const auto& each) { return each.second.presses; });
  if (commonest == controls.end())
    return std::nullopt;
  std::vector<input_record> cycles(1);
  append(cycles[0], commonest->second.example);
  // A key can be held down, or pressed again and again.
  if (!commonest->second.example.keys.empty())
    append(cycles.emplace_back(input_record{cycles[0]}), action{});
  const std::span<const played_episode* const> all{rivals};
  constexpr int first_seeds = 2;
  dominance_insight result{.control = commonest->first, .seeds = first_seeds};
  for (const auto& cycle : cycles) {
    int matched = seeds_matched(play, played, cycle, all.first(first_seeds));
    if (matched > 0) {
      matched += seeds_matched(play, played, cycle, all.subspan(first_seeds));
      result.seeds = dominance_seeds;
    }
    result.matched = std::max(result.matched, matched);
  }
  result.dominates = result.matched >= static_cast<int>(dominance_seeds) - 1;
  return result;
}

} // namespace

std::tuple<bool, double, double, double> standing_of(const episode_summary& summary) {
  const auto number = [&](const char* name) {
    return summary.numbers.contains(name) ? summary.numbers.at(name) : 0;
  };
  const bool won = summary.outcome == outcome::won;
  const bool has_measure =
      won || summary.numbers.contains("progress") || summary.numbers.contains("score");
  return {won, number("progress"), number("score"), has_measure ? 0 : summary.game_seconds};
}

insight insight_into(const play_function& play, const rollouts& played) {
  const auto& tally = played.tally;
  insight result{.missing = tally.missing};
  for (const auto& [name, group] : tally.personas)
    result.personas[name] = insight_of(group);
  if (tally.profiles.size() > 1)
    for (const auto& [name, group] : tally.profiles)
      result.profiles[name] = insight_of(group);
  for (const auto& [area, grid] : tally.places)
    if (!grid.empty())
      result.heat_maps.push_back(grid.drawn(area));
  if (played.explorer) {
    result.explorer = played.explorer->summary();
    return result;
  }
  if (played.plan.personas.size() > 1)
    result.skill = compare_personas(played);
  if (played.plan.exhibits || played.count >= episodes_worth_a_dominance_trial)
    result.dominance = try_one_action(play, played);
  return result;
}

} // namespace rgc
