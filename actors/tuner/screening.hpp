#pragma once

#include "actors/tuner/search_size.hpp"

namespace rgc {

/// The numbers that give the same episodes at both ends of their range, both where the game is now
/// and at a few other points, since a number may matter only in a level that play does not yet
/// reach. There are none if the time is too short to be sure.
std::vector<std::string> inert_numbers(trial_player& player, const balance_task& task,
                                       const search_size& size);

} // namespace rgc
