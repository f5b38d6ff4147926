#include "engines/games/godot/godot_support.hpp"

#include "engines/games/godot/godot_player.hpp"
#include "engines/games/godot/godot_window.hpp"
#include "engines/games/godot/imported_project.hpp"
#include "engines/games/godot/project_file.hpp"

namespace rgc {
namespace {

engine_program godot_for_sandbox(const engine_options& options, const std::stop_token& stop) {
  const auto godot = require_godot(options.godot, stop);
  return {sandboxed_godot, godot.shown,
          fmt::format(" {} at {}", godot.version, godot.path.string())};
}

/// The overlay is text that needs no import, so all trials of a version share one.
game_preparer project_importer(const engine_options& options) {
  return [named = options.godot, source = std::string{},
          imported = std::shared_ptr<imported_project>{}](game_setup& game,
                                                          const std::stop_token& stop) mutable {
    if (!imported || source != game.folder) {
      imported = std::make_shared<imported_project>(game.folder, require_godot(named, stop), stop);
      source = game.folder;
    }
    game.folder = imported->folder();
    return imported->problem();
  };
}

} // namespace

engine_support godot_support() {
  return {
      .title = "Godot",
      .script_extension = ".gd",
      .project = project_format{godot_project_file, project_problem, project_window},
      .smallest_game = {{godot_project_file,
                         "config_version=5\n[application]\nrun/main_scene=\"res://main.tscn\""},
                        {"main.tscn",
                         "[gd_scene format=3]\n[node name=\"Main\" type=\"Label\"]\ntext=\"rgc\""}},
      .smallest_job = 1,
      .require_program = godot_for_sandbox,
      .make_preparer = project_importer,
      .make_player = make_godot_player,
      .play_in_window = play_godot_in_window};
}

} // namespace rgc
