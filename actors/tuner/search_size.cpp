#include "actors/tuner/search_size.hpp"

#include <algorithm>

namespace rgc {

double search_size::share_for(const balance_task& task, std::size_t trials,
                              std::size_t episodes) const {
  const auto workers = static_cast<std::size_t>(task.workers);
  const std::size_t turns = (trials + workers - 1) / workers;
  return static_cast<double>(turns) *
         (launch_seconds + static_cast<double>(episodes) * episode_seconds) / task.seconds;
}

std::size_t usual_trials(const balance_task& task, std::size_t numbers) {
  return static_cast<std::size_t>(task.effort.search_trials.value_or(usual_search_trials)) *
         std::max<std::size_t>(numbers, 5) / 5;
}

search_size size_search(trial_player& player, const balance_task& task) {
  constexpr int first_pilot_seed = 90;
  // Fewer points than this teach the model too little, however well each is known.
  constexpr std::size_t fewest_trials = 40;
  constexpr std::size_t confirming_trials = 24;
  const auto& plan = task.plan;
  std::vector<trial_order> pilots;
  for (const auto who : {plan.personas.back(), plan.personas.front()}) {
    const auto first = plan.first_seed + first_pilot_seed + 2 * static_cast<int>(pilots.size());
    pilots.push_back({task.text.values(), {{first, who}, {first + 1, who}}});
  }
  const auto& cost = player.play(pilots);
  search_size size{.launch_seconds = std::max(cost.first_seconds - cost.later_seconds, 0.0) / 2,
                   .episode_seconds = cost.later_seconds / 2};

  const auto fits = [&](std::size_t trials) {
    const auto episodes = static_cast<std::size_t>(size.trial_episodes) * plan.personas.size();
    return size.share_for(task, trials, episodes) < 1;
  };
  size.is_cut_down = !fits(usual_trials(task, task.ranges.size()) + confirming_trials);
  // One episode says nothing of how a number scatters.
  const int fewest = std::ranges::all_of(plan.targets, &measure::is_win_rate, measure_of) ? 1 : 2;
  while (size.is_cut_down && size.trial_episodes > fewest && !fits(fewest_trials))
    --size.trial_episodes;
  return size;
}

} // namespace rgc
