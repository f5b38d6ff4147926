#pragma once

#include "actors/roles/workshop.hpp"

namespace rgc {

/// What an agent left in its workspace.
struct agents_files {
  file_tree files;
  /// A few names of what is not among them, or nothing.
  std::string left_out;
};

/// Stores what was lent, as it now is, and whatever is new, but for secrets and for what is ignored
/// or very large and that the game does not need.
agents_files store_workspace(const step_context& context, const fs::path& folder,
                             const file_tree& lent);

} // namespace rgc
