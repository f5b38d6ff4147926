#pragma once

#include "actors/playtest/insight.hpp"
#include "actors/playtest/reproduction.hpp"

namespace rgc {

struct playtest_result {
  play_report report;
  evidence_files evidence;
  /// The report's, in its order.
  std::vector<documented_finding> findings;
  rgc::insight insight;
};

/// The statistics alone, which need no further play.
playtest_result numbers_of(const rollouts& played);

/// Turns rollouts into evidence: replays a sample of them, runs the idle control, and lists and
/// shortens the findings. If a shortcut proves unsafe, it gives nothing, and leaves `played` empty
/// and without that shortcut.
std::optional<playtest_result> try_to_conclude(const play_function& play, rollouts& played);

/// The same, but plays as many episodes again for as long as that happens.
playtest_result conclude(const play_function& play, rollouts& played);

/// Lets the explorer push on from where a policy went, on the seeds that follow the policy's. Adds
/// what it finds to `result`, whose statistics stay the policy's.
rollouts explore_beside(const play_function& play, const rollouts& by_policy, int episodes,
                        playtest_result& result);

} // namespace rgc
