#pragma once

#include "engines/games/godot/godot_process.hpp"

#include <memory>

namespace rgc {

/// Launches one project again and again: where it can, as a copy of an engine that has booted.
class godot_launcher {
public:
  godot_launcher(const rpc::start& settings, const staged_project& project, host_link& host)
      : settings_(settings), project_(project), host_(host) {}

  /// The last launch must have been dropped.
  std::shared_ptr<godot_process> launch(const godot_launch& how);

private:
  bool await_copy(godot_launch how);

  const rpc::start& settings_;
  const staged_project& project_;
  host_link& host_;
  /// The engine that makes copies.
  std::shared_ptr<godot_process> booted_;
  bool can_copy_ = true;
};

} // namespace rgc
