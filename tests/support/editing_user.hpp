#pragma once

#include "tests/support/program.hpp"

namespace rgc::testing {

/// Someone with two-lanes in `game`, whose Builder then runs the script ~/round-N.sh in its
/// workspace. Every round is promoted, and ~/seen.txt lists each file that an agent was given.
struct editing_user : user {
  editing_user();

  ended_program improve(int rounds) const;
};

} // namespace rgc::testing
