#pragma once

#include "actors/rules/run_state.hpp"
#include "runtime/apply/text_merge.hpp"
#include "store/journal.hpp"

namespace rgc {

/// What is to become of one file in the user's folder.
struct file_change {
  std::string name;
  /// With no link in it, unless the file is itself a link that is removed.
  fs::path path;
  file_content before;
  file_content after;
  /// Set if the run changed that.
  std::optional<bool> executable;
  /// Whether edits of the user's are merged into it.
  bool is_merged = false;

  bool operator==(const file_change&) const = default;
};

struct merge_conflict {
  std::string file;
  std::string cause;

  bool operator==(const merge_conflict&) const = default;
};
RGC_FIELDS(merge_conflict, file, cause)

struct merge_plan {
  std::vector<file_change> changes;
  std::vector<merge_conflict> conflicts;

  bool operator==(const merge_plan&) const = default;
};

/// How the best version of `state` would be merged into the folder, which is only read.
///
/// The folder may already hold an earlier best version. So each file's base is its form in the game
/// that was brought or in any such version, whichever is nearest to the user's.
merge_plan plan_merge(const journal& log, const run_state& state, const fs::path& folder);

} // namespace rgc
