#include "actors/tuner/screening.hpp"

#include "actors/tuner/search_space.hpp"

#include <algorithm>
#include <ranges>

namespace rgc {
namespace {

constexpr std::size_t other_points = 5;
constexpr double share_for_screening = 0.25;

/// Observations are no guide here: a game may well put a number that does nothing in them.
bool play_alike(const episode_summary& a, const episode_summary& b) {
  return a.outcome == b.outcome && a.game_seconds == b.game_seconds && a.digest == b.digest &&
         a.numbers == b.numbers;
}

} // namespace

std::vector<std::string> inert_numbers(trial_player& player, const balance_task& task,
                                       const search_size& size) {
  search_space space{task.ranges, task.text.values(), task.plan.first_seed};
  auto points = space.spread(other_points);
  points.insert(points.begin(), space.origin());

  const auto names = std::views::keys(task.ranges);
  std::vector<std::string> inert{names.begin(), names.end()};
  for (int index = 0; index < std::ssize(points) && !inert.empty(); ++index) {
    // Most numbers show at once, so only the rest pay for a closer look.
    const auto slots = slots_of(task.plan, index * 4, index == 0 ? 1 : 4);
    if (player.time_used() + size.share_for(task, 2 * inert.size(), slots.size()) >
        share_for_screening)
      return {};
    std::vector<trial_order> orders;
    for (const auto& name : inert)
      for (const double end : {task.ranges.at(name).min, task.ranges.at(name).max})
        orders.emplace_back(trial_order{space.values_at(points.begin()[index]), slots})
            .values[name] = end;
    const auto& results = player.play(orders).trials;
    std::vector<std::string> still_inert;
    for (std::size_t number = 0; number < inert.size(); ++number)
      if (std::ranges::equal(results[2 * number], results[2 * number + 1], play_alike))
        still_inert.push_back(inert[number]);
    inert = std::move(still_inert);
  }
  return inert;
}

} // namespace rgc
