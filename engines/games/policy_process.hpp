#pragma once

#include "engines/games/game_engine.hpp"
#include "engines/games/piped_process.hpp"
#include "engines/games/rpc.hpp"

namespace rgc {

/// Whether a policy runs in a sandbox of its own, and not inside the engine.
bool runs_outside_engine(const script& policy);

/// A policy.py, or executable, which answers a JSON line with a JSON line.
class policy_process {
public:
  policy_process(const script& policy, const engine_options& options);

  /// Whatever goes wrong with the policy is the reply's `error`.
  rpc::policy_reply ask(std::string line, const std::stop_token& stop);

  /// Has it forget the episode. False if it cannot, and so must be started again for the next.
  bool end_episode(const std::stop_token& stop);

private:
  std::string await_reply(const std::stop_token& stop);

  std::string name_;
  double hang_seconds_;
  bool can_go_on_;
  scratch_folder folder_;
  piped_process child_;
};

} // namespace rgc
