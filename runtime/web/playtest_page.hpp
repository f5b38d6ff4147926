#pragma once

#include "runtime/playtest_output.hpp"

namespace rgc {

/// A playtest's results, as one file.
std::string playtest_page(const finished_playtest& done, const std::string& name);

} // namespace rgc
