// The agent whose calls wait for `rgc answer`, and that command's side of the exchange.
#pragma once

#include "engines/agents/agent.hpp"

namespace rgc {

std::unique_ptr<agent> make_inbox_agent(const agent_choice& choice);

struct waiting_call {
  /// The name of its folder under the run's calls folder.
  std::string key;
  /// Holds the task, and is where answer.json goes.
  fs::path folder;
  rgc::role role = role::designer;
  std::string task;
};

/// The calls in `calls`/<key>/ that have no answer yet, in the order of their keys.
std::vector<waiting_call> waiting_calls(const fs::path& calls);

/// `queued`: the answer fits the schema, and the run will judge the rest when it is resumed.
RGC_ENUM(submission_state, accepted, objected, queued)

struct submission {
  submission_state state = submission_state::accepted;
  std::string objection;
};
RGC_FIELDS(submission, state, objection)

/// Hands in the call's answer.json. After an objection the call goes on waiting.
submission submit_answer(const waiting_call& call, const std::stop_token& stop = {});

} // namespace rgc
