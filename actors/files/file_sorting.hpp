// A game's folder holds more than the game. Every file that enters a run, or leaves one that was
// stored with all its files, is sorted here first.
#pragma once

#include "actors/files/ignore_rules.hpp"
#include "messages/settings.hpp"
#include "store/file_source.hpp"

#include <limits>

namespace rgc {

struct sorting_task {
  game_settings game;
  git_surroundings git;
  /// A text, such as the game's rgc.toml, whose mention of a file makes that needed.
  std::string further_names;
  /// A file of more bytes counts as ignored, unless it is tracked.
  std::uintmax_t stray_bytes = std::numeric_limits<std::uintmax_t>::max();
};

struct sorted_files {
  /// What a version holds.
  file_listing own;
  /// What git ignores, and the game needs in order to build or load.
  file_listing supplies;
  /// Names of files and folders, the secrets first.
  std::vector<std::string> left_out;

  file_listing own_and_supplies() const;
};

sorted_files sort_files(file_source& source, const sorting_task& task);

/// A few of the names, as in "id_rsa, dist/ and 3 more".
std::string some_names(const std::vector<std::string>& names);

} // namespace rgc
