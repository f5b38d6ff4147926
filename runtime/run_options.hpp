#pragma once

#include "runtime/command.hpp"

namespace rgc {

/// The options that `run` and `resume` share.
std::vector<parameter> run_options();

/// Those, and the ones that `run` and `batch` share besides.
std::vector<parameter> new_run_options();

} // namespace rgc
