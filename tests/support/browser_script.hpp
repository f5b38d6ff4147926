#pragma once

#include "tests/support/program.hpp"

namespace rgc::testing {

/// Checks that a script of tests/browser succeeds in the person's home, where ./game is the
/// corridor.
void drive_browser(const std::string& script, const words& arguments = {},
                   const user& person = user());

} // namespace rgc::testing
