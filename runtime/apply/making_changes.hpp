#pragma once

#include "runtime/apply/merge_plan.hpp"

namespace rgc {

/// Makes all the changes, or else none: the new files are written beside the old ones first, and
/// the old ones are put back if any cannot be replaced.
void make_changes(const std::vector<file_change>& changes, const fs::path& folder);

} // namespace rgc
