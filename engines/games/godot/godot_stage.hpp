#pragma once

#include "engines/games/godot/godot_controls.hpp"

namespace rgc {

/// One launch of a game, and the devices with which it is played.
struct godot_stage {
  explicit godot_stage(std::shared_ptr<godot_process> engine)
      : godot(std::move(engine)), controls(*godot, godot->launch().viewport) {}
  godot_stage(const godot_stage&) = delete;
  godot_stage& operator=(const godot_stage&) = delete;
  ~godot_stage() { godot->drop_copy(); }

  std::shared_ptr<godot_process> godot;
  godot_controls controls;
  /// Whether its scene has been loaded.
  bool is_open = false;
  /// Whether each episode starts with the game's `agent_reset`, so that another can follow.
  bool resets = false;
};

} // namespace rgc
