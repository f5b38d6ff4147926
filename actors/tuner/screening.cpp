#include "actors/tuner/screening.hpp"

#include "actors/tuner/search_space.hpp"

#include <algorithm>
#include <ranges>

namespace rgc {
namespace {

constexpr std::size_t other_points = 5;
constexpr double share_for_screening = 0.25;
constexpr int seeds_for_a_look = 4;
/// Into how many parts a range is cut, to try a number all along it.
constexpr std::size_t usual_steps = 32;
constexpr std::size_t fewest_steps = 8;
constexpr std::size_t most_leads = 8;

/// Observations are no guide here: a game may well put a number that does nothing in them.
bool play_alike(const episode_summary& a, const episode_summary& b) {
  return a.outcome == b.outcome && a.game_seconds == b.game_seconds && a.digest == b.digest &&
         a.numbers == b.numbers;
}

class screener {
public:
  screener(trial_player& player, const balance_task& task, const search_size& size)
      : player_(player), task_(task), size_(size),
        space_(task.ranges, task.text.values(), task.plan.first_seed) {
    std::ranges::copy(std::views::keys(task.ranges), std::back_inserter(alike_at_ends_));
  }

  screening run() {
    auto points = space_.spread(other_points);
    points.insert(points.begin(), space_.origin());
    int first_seed = 0;
    for (const auto& point : points) {
      // Most numbers show at once, so only the rest pay for a closer look.
      const auto slots = slots_of(task_.plan, first_seed, first_seed == 0 ? 1 : seeds_for_a_look);
      if (alike_at_ends_.empty() || !has_time_for(1, slots))
        return {};
      compare_ends(space_.values_at(point), slots);
      first_seed += seeds_for_a_look;
    }
    const auto slots = slots_of(task_.plan, first_seed, seeds_for_a_look);
    // With nothing else to search, it can afford to look harder.
    auto steps = alike_at_ends_.size() == task_.ranges.size() ? 3 * usual_steps : usual_steps;
    while (steps >= fewest_steps && !has_time_for(steps, slots))
      steps /= 2;
    screening found;
    if (steps >= fewest_steps)
      for (const auto& name : alike_at_ends_)
        sweep(name, steps, slots, found);
    return found;
  }

private:
  bool has_time_for(std::size_t steps, const std::vector<episode_slot>& slots) const {
    const auto trials = 1 + (steps + 1) * alike_at_ends_.size();
    return player_.time_used() + size_.share_for(task_, trials, slots.size()) <=
           share_for_screening;
  }

  void compare_ends(const number_values& base, const std::vector<episode_slot>& slots) {
    std::vector<trial_order> orders{{base, slots}};
    for (const auto& name : alike_at_ends_)
      for (const double end : {task_.ranges.at(name).min, task_.ranges.at(name).max})
        orders.emplace_back(trial_order{base, slots}).values[name] = end;
    const auto& results = player_.play(orders).trials;
    std::vector<std::string> still_alike;
    for (std::size_t number = 0; number < alike_at_ends_.size(); ++number) {
      const auto& low = results[2 * number + 1];
      if (!std::ranges::equal(low, results[2 * number + 2], play_alike))
        continue;
      still_alike.push_back(alike_at_ends_[number]);
      if (!std::ranges::equal(low, results[0], play_alike))
        shown_at_.emplace(alike_at_ends_[number], base);
    }
    alike_at_ends_ = std::move(still_alike);
  }

  void sweep(const std::string& name, std::size_t steps, const std::vector<episode_slot>& slots,
             screening& found) {
    const bool has_shown = shown_at_.contains(name);
    const auto values = space_.values_along(name, steps);
    std::vector orders(values.size(),
                       trial_order{has_shown ? shown_at_.at(name) : task_.text.values(), slots});
    for (std::size_t index = 0; index < values.size(); ++index)
      orders[index].values[name] = values[index];
    const auto& results = player_.play(orders).trials;
    std::vector<number_values> differing;
    for (std::size_t index = 1; index < values.size(); ++index)
      if (!std::ranges::equal(results[0], results[index], play_alike))
        differing.push_back(orders[index].values);
    if (differing.empty() && !has_shown)
      found.inert.push_back(name);
    // Of many, a few that are evenly spread will do.
    const auto count = std::min(differing.size(), most_leads);
    for (std::size_t lead = 0; lead < count; ++lead)
      found.leads.push_back(differing[(2 * lead + 1) * differing.size() / (2 * count)]);
  }

  trial_player& player_;
  const balance_task& task_;
  const search_size& size_;
  search_space space_;
  std::vector<std::string> alike_at_ends_;
  /// For some of those: the first point that played unlike both ends.
  std::map<std::string, number_values> shown_at_;
};

} // namespace

screening screen_numbers(trial_player& player, const balance_task& task, const search_size& size) {
  return screener{player, task, size}.run();
}

} // namespace rgc
