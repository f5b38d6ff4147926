#include "actors/playtest/time_budget.hpp"

#include <algorithm>

namespace rgc {

double seconds_to_play(const std::vector<std::vector<episode>>& jobs, int workers) {
  std::vector<double> busy(static_cast<std::size_t>(std::max(workers, 1)));
  for (const auto& job : jobs) {
    auto& first_free = *std::ranges::min_element(busy);
    for (const auto& played : job)
      first_free += played.engine_seconds;
  }
  return std::ranges::max(busy);
}

play_function time_budget::charging(const play_function& play) {
  return [this, &play](std::vector<play_job> jobs) {
    auto results = play(std::move(jobs));
    spent_ += seconds_to_play(results, workers_);
    return results;
  };
}

} // namespace rgc
