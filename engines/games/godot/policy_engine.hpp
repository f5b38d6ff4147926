#pragma once

#include "engines/games/godot/godot_launcher.hpp"

namespace rgc {

/// The Godot in which a policy.gd runs. It has the project's scripts and no main scene, so a policy
/// can use the game's classes and constants, and cannot touch the game that is played.
class policy_engine {
public:
  policy_engine(const rpc::start& settings, const staged_project& project, host_link& host)
      : launcher_(settings, project, host) {}

  /// Launches it, unless it is running and answers.
  godot_process& running();

  /// The next use gets a new one.
  void drop();

private:
  godot_launcher launcher_;
  std::shared_ptr<godot_process> running_;
};

} // namespace rgc
