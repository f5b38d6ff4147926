#pragma once

#include "engines/games/godot/godot_process.hpp"

#include <span>

namespace rgc {

/// Takes an episode's pictures. The screen is drawn only for them, and in a few frames before.
class godot_camera {
public:
  godot_camera(godot_process& godot, std::span<const int> frames, std::array<int, 2> viewport)
      : godot_(godot), due_(frames), viewport_(viewport) {}

  /// How long the game may run on from `frame` before the camera needs it.
  int frames_to_wait(int frame) const;

  /// Has every `_draw` run from `frame` on, if a picture is near.
  void prepare(int frame);

  /// Takes the pictures that are due by `last_due`, of the game as it is at `frame`.
  void shoot_up_to(int last_due, int frame);

  std::vector<picture> take_pictures() { return std::move(pictures_); }

private:
  godot_process& godot_;
  std::span<const int> due_;
  std::array<int, 2> viewport_;
  std::vector<picture> pictures_;
  bool is_watching_ = false;
};

} // namespace rgc
