#pragma once

#include "actors/files/file_sorting.hpp"
#include "runtime/settings/game_source.hpp"

namespace rgc {

std::string left_out_text(const std::vector<std::string>& names);

/// The files in a user's game folder, sorted by git's rules as they apply there.
struct game_files {
  explicit game_files(const game_source& game);

  /// Lines that say what is left out, and what is used though it is ignored.
  std::vector<std::string> remarks() const;

  folder_source folder;
  sorted_files sorted;
};

} // namespace rgc
