#pragma once

#include "actors/rules/run_state.hpp"
#include "runtime/apply/text_merge.hpp"

namespace rgc {

/// Sets in the text of a user's rgc.toml what the run changed, such as ranges and profiles, and
/// leaves the rest of it as it is. `bases` are the settings that it may hold, the run's first
/// leading.
merged_content merge_settings(const std::string& users, const std::string& source,
                              const std::vector<run_settings>& bases, const run_settings& runs);

} // namespace rgc
