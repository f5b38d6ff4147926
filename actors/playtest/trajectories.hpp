#pragma once

#include "actors/playtest/rollouts.hpp"

namespace rgc {

/// One episode with its states, as JSON lines. `start` says who played. docs/playtesting.md
/// describes the lines.
std::string trajectory_lines(json start, const episode& record);

std::string trajectory_of(const rollouts& played, const played_episode& each,
                          const episode& record);

/// The same lines with another outcome, as when a soft lock has been found since.
std::string with_ending(std::string lines, const episode& record, outcome ending);

} // namespace rgc
