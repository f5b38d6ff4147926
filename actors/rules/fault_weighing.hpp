// A fault ends its episode, and so hides all that lies behind it. Two versions are therefore
// compared over what both of them reach.
#pragma once

#include "messages/event.hpp"

namespace rgc {

/// As `count_faults`, but a fault that the candidate meets beyond where the opponent's own faults
/// let it get is counted as `uncovered`.
std::vector<fault_count> count_faults_within_reach(const std::vector<episode_summary>& candidate,
                                                   const std::vector<episode_summary>& opponent);

/// Sets the `faults` and the `weighing` of a measurement, by this version of the rules.
void compare_faults(const std::vector<episode_summary>& candidate,
                    const std::vector<episode_summary>& opponent,
                    const std::vector<target>& targets, int rules, rollouts_measured& measured);

/// Whether the candidate breaks significantly and much less often, and not by getting less far.
bool is_plainly_sounder(const std::optional<fault_weighing>& weighed);

/// Whether, where both versions break, the candidate does so much sooner.
bool breaks_sooner(const std::optional<fault_weighing>& weighed);

/// Whether an episode ended with the same score and progress as one of these that was locked.
bool ends_like_a_lock(const episode_summary& episode, const std::vector<episode_summary>& others);

} // namespace rgc
