#pragma once

#include "engines/games/godot/episode_record.hpp"
#include "engines/games/godot/policy_engine.hpp"

namespace rgc {

/// One episode's policy: a policy.gd in a Godot of its own, or any other in a sandbox of its own.
/// Whatever goes wrong with it is an `episode_fault`.
class godot_policy {
public:
  godot_policy(const rpc::play& order, const episode_request& request, policy_engine& engine,
               host_link& host);

  /// What `act` returns for the latest observation.
  json decide(const episode_record& record);

private:
  json ask_outside(std::string line, bool first);

  /// Null for a policy that the host runs.
  godot_process* godot_ = nullptr;
  host_link& host_;
  int last_frame_ = 0;
};

/// A policy.gd as it is compiled. Its calls of the global generator, which the game's classes may
/// draw on too, are turned to a stream of its own, on the same lines.
std::string policy_with_own_chance(const std::string& source);

} // namespace rgc
