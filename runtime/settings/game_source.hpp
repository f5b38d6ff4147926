#pragma once

#include "runtime/benchmarks/task_folder.hpp"
#include "runtime/settings/setting_sources.hpp"

namespace rgc {

/// What the user pointed a command at, with the settings that apply to it.
struct game_source {
  /// Absent if there is only a brief.
  std::optional<fs::path> folder;
  all_settings settings;
  /// The text of the folder's rgc.toml.
  std::optional<std::string> toml;
  std::optional<script> policy;
  std::optional<script> probe;
  std::optional<script> preload;
  std::optional<task_folder> task;
};

/// Reads GAME, which is a game's folder, a benchmark's task, a file that holds a brief, or absent.
game_source open_game(const arguments& given);

/// The settings that follow from a game's project file, which the folder's rgc.toml may override.
json settings_of_project(const std::function<std::optional<std::string>(const char* name)>& read);

} // namespace rgc
