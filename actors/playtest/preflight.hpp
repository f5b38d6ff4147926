#pragma once

#include "actors/playtest/playtest_plan.hpp"

namespace rgc {

/// The first plays on a fresh page, and the others on a reused one.
inline constexpr int preflight_episodes = 3;

/// A request that should repeat an episode. One that ended in a fault may have lost its inputs with
/// its page, so its policy plays it again.
episode_request repeat_request(const playtest_plan& plan, episode_slot slot,
                               const episode& original);

/// Whether a repeat came to the same end. Where memory or time ran out, the frame may differ.
bool reproduces(const episode& original, const episode& repeat);

/// Of the shortcuts of a job that did not play as `faithful` did, those with which it does.
shortcuts harmless_shortcuts(const play_function& play, play_job job,
                             const std::vector<episode>& faithful);

/// Plays the openings of a few seeds on the fast path and on the faithful one, and keeps each
/// shortcut that changes nothing. A game that differs even from itself keeps them all, and is found
/// out later.
fast_path preflight(const play_function& play, const playtest_plan& plan);

} // namespace rgc
