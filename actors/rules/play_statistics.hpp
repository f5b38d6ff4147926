// Statistics of play, derived from episode summaries alone.
#pragma once

#include "messages/event.hpp"

namespace rgc {

/// What each of the persona's episodes contributes to a measure: 1 or 0 for the win rate.
std::vector<double> samples_of(const measure& what, const std::vector<episode_summary>& episodes);

/// The win rate or the quantile of samples that are not empty.
double estimate_of(const measure& what, const std::vector<double>& samples);

/// A report of everything but findings and how the episodes were played. Rules before 3 trusted
/// episodes that were all identical to give the true value, with no interval around it.
play_report report_on(const std::vector<episode_summary>& episodes,
                      const std::vector<target>& targets, const std::vector<goal_test>& goals,
                      bool trusts_identical = false);

/// A number that is no longer observed has left its band as surely as one that moved.
bool has_left_band(const target_report& measured);

/// Whether more episodes could show that every target is met.
bool targets_undecided(const play_report& report);

/// Pairs the faults of two versions' episodes by seed and persona.
std::vector<fault_count> count_faults(const std::vector<episode_summary>& candidate,
                                      const std::vector<episode_summary>& opponent);

} // namespace rgc
