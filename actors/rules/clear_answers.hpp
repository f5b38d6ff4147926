// Sequential tests: whether play may stop early. Look number k at the episodes is allowed an error
// of 0.05 / (k (k + 1)), which sums to 0.05 however many looks there are.
#pragma once

#include "messages/report.hpp"
#include "messages/target.hpp"

namespace rgc {

/// Whether there are targets, and each is surely met or surely missed.
bool targets_are_clear(const std::vector<target>& targets,
                       const std::vector<episode_summary>& episodes, int look);

/// Whether the candidate surely has some fault more often than its opponent, and so will be vetoed.
bool fault_is_clear(const std::vector<episode_summary>& candidate,
                    const std::vector<episode_summary>& opponent, int look);

/// Whether one of two policies surely gets further on the same seeds, or only one fails.
bool better_policy_is_clear(const std::vector<episode_summary>& first,
                            const std::vector<episode_summary>& second, int look);

} // namespace rgc
