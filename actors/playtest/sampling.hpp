// How many episodes are played, where time is short.
#pragma once

#include "actors/playtest/rollouts.hpp"
#include "actors/playtest/time_budget.hpp"
#include "actors/playtest/work_meter.hpp"

#include <span>

namespace rgc {

/// Plays several sides on the same seeds, in batches. Counts are for each persona.
struct sampling {
  /// The count that would be played if time were no object, given the count so far.
  std::function<int(int played)> wanted;
  /// Whether more episodes could change nothing that matters. It is asked only while the wanted
  /// count does not fit in the time, and `look` counts the askings from 1.
  std::function<bool(int look)> is_clear = [](int) { return false; };
  /// How many more episodes of each side the time must last for afterwards.
  int reserved_episodes = 0;

  /// Returns the count after each batch.
  std::vector<int> within(time_budget& time, const play_function& play, std::span<rollouts> sides,
                          work_meter& meter) const;

  /// The same, with no regard to time.
  std::vector<int> in_full(const play_function& play, std::span<rollouts> sides,
                           work_meter& meter) const;
};

/// Plays batches that were chosen before.
void play_batches(const play_function& play, std::span<rollouts> sides,
                  const std::vector<int>& counts);

} // namespace rgc
