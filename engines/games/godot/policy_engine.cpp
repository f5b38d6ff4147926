#include "engines/games/godot/policy_engine.hpp"

#include "engines/games/godot/early_end.hpp"

namespace rgc {

godot_process& policy_engine::running() {
  if (running_ && running_->answers())
    return *running_;
  drop();
  running_ = launcher_.launch({.viewport = {64, 64}, .is_for_policy = true});
  running_->order("restart_clock", "0,0");
  running_->order("open_without_scene");
  // The names of autoloads are known only once they have been added.
  running_->order("wait", "1");
  running_->order("sync");
  try {
    running_->await(bridge_reply::in_step, {"the policy's engine", true, 6});
  } catch (const episode_fault&) {
    // An autoload may well miss the main scene.
    if (!running_->answers())
      throw;
  }
  return *running_;
}

void policy_engine::drop() {
  if (const auto last = std::exchange(running_, nullptr))
    last->drop_copy();
}

} // namespace rgc
