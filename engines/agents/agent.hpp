#pragma once

#include "engines/games/game_engine.hpp"
#include "engines/sandbox/files.hpp"
#include "messages/agent_choice.hpp"

#include <functional>
#include <memory>

namespace rgc {

/// One task for an agent. Its folder holds request.json, prompt.md, schema.json, inputs/ and, for
/// the Builder and the Player, workspace/.
struct agent_call {
  rgc::role role = role::designer;
  std::string task;
  fs::path folder;
  /// Where the agent keeps what it needs to survive a crash, such as its transcript. Like `folder`,
  /// it lasts until the call's receipt is journalled, and a call that was cut short is made again
  /// with both as they were left.
  fs::path memory;
  /// Why an answer cannot be accepted, whether by the schema or by what it refers to.
  std::function<std::optional<std::string>(const json& answer)> objection;
  /// Puts `folder` back as it was before the call, for an agent that cannot carry on from a crash.
  /// The repeat goes on record.
  std::function<void()> start_over;
  /// Says what the call is waiting for; an empty text means that it works again.
  std::function<void(const std::string& cause)> waiting;
  /// What is left of the run's budget. An agent that reaches either throws `budget_spent`.
  std::optional<double> cost_usd_left;
  std::optional<std::int64_t> tokens_left;
  /// The game's engine, which an agent's own playtests use too.
  engine_kind engine = engine_kind::html;
  engine_options engines;
  /// Shown read-only, each at its own path, to an agent in a sandbox.
  std::vector<fs::path> shown_folders;
};

struct agent_reply {
  /// An answer to which there is no objection, or else `problem` says why none came.
  std::optional<json> answer;
  std::string problem;
  /// Of the whole call, including any part before a crash.
  rgc::usage usage;
};

/// Ends a call that has used up the budget. With a larger one, the call can carry on.
struct budget_spent : std::runtime_error {
  explicit budget_spent(const usage& so_far) : std::runtime_error("budget spent"), so_far(so_far) {}
  usage so_far;
};

class agent {
public:
  virtual ~agent() = default;

  /// Throws `host_fault` for what only the user can mend, such as a bad key, and `interrupted`.
  virtual agent_reply answer(const agent_call& call, const std::stop_token& stop) = 0;
};

} // namespace rgc
