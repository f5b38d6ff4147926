#pragma once

#include "actors/rules/run_state.hpp"
#include "store/file_tree.hpp"

namespace rgc {

/// What differs between two versions, read from their files rather than from anyone's account.
struct version_changes {
  std::vector<number_change> numbers;
  std::vector<std::string> files;
};

/// A version that has no id is one with no files.
version_changes changes_between(const blob_store& blobs, const run_state& state,
                                const edition& before, const edition& after);

struct patch_form {
  /// Without this, a file that is binary or very large is only named, and git refuses the patch.
  bool holds_binaries = false;
  /// What stands before each file's name.
  std::string folder;
};

/// A patch in git's format.
std::string unified_diff(const blob_store& blobs, const run_state& state,
                         const version_id& old_version, const version_id& new_version,
                         const patch_form& form = {});

} // namespace rgc
