#pragma once

#include "actors/playtest/playtest_plan.hpp"

namespace rgc {

/// A finding as its episode.json tells it.
struct saved_finding {
  finding what;
  json final_state;
};

/// Whether the game still shows a finding. `request` has its inputs, which gave `shown`.
bool recurs(const play_function& play, const playtest_plan& plan, const saved_finding& found,
            const episode_request& request, const episode& shown);

} // namespace rgc
