#pragma once

#include "actors/tuner/search_size.hpp"

namespace rgc {

struct screening {
  /// The numbers that gave the same episodes at every value that was tried. There are none if the
  /// time is too short to be sure.
  std::vector<std::string> inert;
  /// Points that play unlike both ends of a number's range, which a search could easily miss.
  std::vector<number_values> leads;
};

/// Tries each number at the ends of its range, both where the game is now and at a few other
/// points, since it may matter only in a level that play does not yet reach. One whose ends always
/// play alike is then tried all along its range.
screening screen_numbers(trial_player& player, const balance_task& task, const search_size& size);

} // namespace rgc
