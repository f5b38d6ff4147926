#include "actors/playtest/sampling.hpp"

#include <algorithm>

namespace rgc {
namespace {

/// The explorer learns after every four episodes, and plays as it would unbatched if batches end
/// there.
constexpr int explorer_wave = 4;

int episodes_for_a_seed(std::span<const rollouts> sides) {
  int episodes = 0;
  for (const auto& side : sides)
    episodes += static_cast<int>(side.plan.personas.size());
  return episodes;
}

bool has_explorer(std::span<const rollouts> sides) {
  return std::ranges::any_of(sides, [](const rollouts& side) { return !side.plan.game.policy; });
}

double reserve_for(std::span<const rollouts> sides, int episodes, int workers) {
  double seconds = 0;
  for (const auto& side : sides)
    seconds += episodes * side.seconds_per_episode() / workers;
  return seconds;
}

} // namespace

std::vector<int> sampling::within(time_budget& time, const play_function& play,
                                  std::span<rollouts> sides, work_meter& meter) const {
  const auto charged = time.charging(play);
  const int unit = has_explorer(sides) ? explorer_wave : 1;
  const int so_far = sides.front().count;
  std::vector<int> counts;
  int looks = 0;
  for (int count = so_far, next = std::min(wanted(count), count + std::max(2, unit));
       next > count;) {
    const double before = time.spent();
    play_batches(charged, sides, {next});
    const double per_seed = (time.spent() - before) / (next - count);
    counts.push_back(count = next);

    const int missing = wanted(count) - count;
    const double left = time.left() - reserve_for(sides, reserved_episodes, time.workers());
    const int affordable =
        left >= per_seed * missing ? missing : static_cast<int>(std::max(left, 0.0) / per_seed);
    meter.expect_more(affordable * episodes_for_a_seed(sides));
    if (affordable == missing || missing == 0)
      next = count + missing;
    else if (!is_clear(++looks))
      // A small batch's cost is mostly its launches, so the estimate improves as they grow.
      next = count + std::min(affordable, 2 * (count - so_far)) / unit * unit;
  }
  return counts;
}

std::vector<int> sampling::in_full(const play_function& play, std::span<rollouts> sides,
                                   work_meter& meter) const {
  std::vector<int> counts;
  for (int count = sides.front().count, next = 0; (next = wanted(count)) > count; count = next) {
    meter.expect_more((next - count) * episodes_for_a_seed(sides));
    play_batches(play, sides, {counts.emplace_back(next)});
  }
  return counts;
}

void play_batches(const play_function& play, std::span<rollouts> sides,
                  const std::vector<int>& counts) {
  for (const int count : counts)
    for (auto& side : sides)
      side.extend_to(play, count);
}

} // namespace rgc
