#pragma once

#include "actors/rules/run_state.hpp"

namespace rgc {

/// Raised whenever the same facts could lead to another step, statistic or decision. The earlier
/// rule stays, under a test of `run_state::rules`, so that stored runs still re-derive.
///
/// 1: a stated preference advances the run's clock.
/// 2: a first version is searched before it is kept; faults are compared kind by kind, wherever
///    they lie; identical episodes get no interval; a round that a pick displaced finishes an open
///    call even after a resume; and a veto's reason says less. A run that began under 1 or 2 keeps
///    their share for scenarios, and their renderers' chance.
inline constexpr int rules_version = 3;

/// With nothing to fall back on, a first version that mostly works is worth keeping.
bool is_playable(const play_report& report);
bool is_playable(const round_state& round);

/// The further review that a candidate which has won every vote so far must face, if any.
std::optional<review_extended> further_review(const run_state& state);

/// The verdict on the open round, from its journalled facts alone.
round_decided decide(const run_state& state);

} // namespace rgc
