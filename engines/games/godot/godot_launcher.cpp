#include "engines/games/godot/godot_launcher.hpp"

namespace rgc {

std::shared_ptr<godot_process> godot_launcher::launch(const godot_launch& how) {
  // A connection to a screen cannot be shared.
  if (how.display.empty() && await_copy(how))
    return booted_;
  return std::make_shared<godot_process>(settings_, project_, how, host_);
}

bool godot_launcher::await_copy(godot_launch how) {
  how.makes_copies = true;
  if (booted_ && booted_->launch() == how && booted_->await_copy())
    return true;
  // One whose boot waits for a thread, or fails, is launched in the ordinary way from then on.
  if (can_copy_) {
    booted_ = std::make_shared<godot_process>(settings_, project_, how, host_);
    can_copy_ = booted_->await_copy();
  }
  if (!can_copy_)
    booted_.reset();
  return can_copy_;
}

} // namespace rgc
