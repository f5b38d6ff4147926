// The files of a run's version, for each use. A run of a format before 4 stored all of the user's
// folder in its versions, so theirs are sorted as they are read.
#pragma once

#include "actors/rules/run_state.hpp"
#include "store/file_tree.hpp"

namespace rgc {

struct version_files {
  file_tree own;
  /// What git ignores, and the game needs in order to build or load.
  file_tree supplies;
  /// What the version holds, and may not leave the journal.
  std::vector<std::string> withheld;

  /// What agents are given, and people play.
  file_tree whole() const;
};

/// Of no version, it gives the supplies alone.
version_files files_of(const blob_store& blobs, const run_state& state, const version_id& version);

/// What an export holds and a diff compares: all but the packages that only a build needs.
file_tree shipped_tree(const blob_store& blobs, const run_state& state, const version_id& version);

/// What engines mount: the version as it is stored, over the run's supplies.
file_tree played_tree(const blob_store& blobs, const run_state& state, const version_id& version);

/// The version that a Builder's files make: those that are tuned, and those that are no supplies.
file_tree without_supplies(file_tree files, const blob_store& blobs, const run_state& state,
                           const std::vector<std::string>& tuned);

} // namespace rgc
