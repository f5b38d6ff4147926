#pragma once

#include "actors/playtest/shorten.hpp"

namespace rgc {

/// Marks episodes that ran out of time in a state which no input leads out of.
///
/// Each suspect is played on with every key and gesture that it or most games use, and again with
/// no input. A pause menu, a cut scene or a weak policy lets the game move on; a clock alone, or a
/// switch that still toggles, does not.
void mark_soft_locks(const play_function& play, rollouts& played);

/// Getting no further after these inputs, whatever is pressed.
symptom standstill_symptom(const input_record& lead);

/// Being locked in the same state as this episode.
symptom soft_lock_symptom(const play_function& play, const rollouts& played,
                          const played_episode& locked);

} // namespace rgc
