// All that differs between engines. Each engine's folder has one of these, and nothing outside that
// folder needs to know more.
#pragma once

#include "engines/games/game_engine.hpp"
#include "engines/games/instance.hpp"
#include "engines/sandbox/sandbox.hpp"

namespace rgc {

struct engine_program {
  /// Where a sandbox finds it.
  fs::path path;
  /// What puts it there, unless it is among the system's files.
  std::optional<mount> shown;
  /// What follows the version that it reports, for a person.
  std::string details;
};

/// The file that marks a folder as a project of the engine.
struct project_format {
  const char* file;
  /// Why a project cannot be played, if that shows in the file's text. It follows the file's name.
  std::optional<std::string> (*problem)(std::string_view text);
  std::array<unsigned, 2> (*window)(std::string_view text);
};

/// Points a game at the folder that is played in its place, which lasts until the next call, or
/// says why there is none.
using game_preparer =
    std::function<std::optional<std::string>(game_setup& game, const std::stop_token& stop)>;

struct engine_support {
  /// As in "a Godot project".
  const char* title;
  /// Of the policies and probes that run inside it.
  const char* script_extension;
  /// None where a game is a page.
  std::optional<project_format> project;
  /// The files of a game that shows a word.
  std::map<std::string, std::string> smallest_game;

  /// How many episodes are worth starting a job for.
  std::size_t smallest_job;

  /// Throws a `host_fault` that says what to install.
  engine_program (*require_program)(const engine_options& options, const std::stop_token& stop);
  game_preparer (*make_preparer)(const engine_options& options);
  /// The only part that runs inside the sandbox.
  std::unique_ptr<episode_player> (*make_player)(const rpc::start& settings, host_link& host);
  /// Null where a person plays in their own browser.
  void (*play_in_window)(const game_setup& game, const engine_options& options,
                         const std::stop_token& stop);
};

const engine_support& support_of(engine_kind kind);

/// The engine whose project file is among those that `has_file` knows, or else the browser.
engine_kind engine_of_game(const std::function<bool(const char* name)>& has_file);

/// What a game's "policy" or "probe" is called, unless a setting names it.
inline std::string usual_script_name(engine_kind engine, const std::string& job) {
  return job + support_of(engine).script_extension;
}

} // namespace rgc
