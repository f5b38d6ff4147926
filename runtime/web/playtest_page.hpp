#pragma once

#include "runtime/playtest_output.hpp"

namespace rgc {

/// A playtest's results, as one file. There is a command for each finding.
std::string playtest_page(const finished_playtest& done, const std::string& name,
                          const std::vector<std::string>& commands);

} // namespace rgc
