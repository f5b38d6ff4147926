// What a candidate seems to have lost is played again, to see where it happens and whether the
// opponent ever gets that far.
#pragma once

#include "actors/playtest/playtest.hpp"
#include "messages/event.hpp"

namespace rgc {

struct played_contest {
  const play_function& play;
  const rollouts& candidate;
  const rollouts& opponent;
  /// With both measurements, and their weighing.
  const rollouts_measured& measured;
};

std::vector<lost_goal> explain_lost_goals(const played_contest& held);

/// The kinds of the candidate's findings about a whole version that lie behind the opponent's
/// faults. There are none unless the candidate is plainly sounder.
std::vector<finding_kind> uncovered_findings(const played_contest& held,
                                             const std::vector<documented_finding>& findings);

} // namespace rgc
