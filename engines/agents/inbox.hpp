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
  /// Whether its answer is kept for a run that is not going. Another may still take its place.
  bool answered = false;
};

/// The calls in `calls`/<key>/ for which the run has taken no answer, in the order of their keys.
std::vector<waiting_call> inbox_calls(const fs::path& calls);

/// Those of them that somebody has yet to answer.
std::vector<waiting_call> waiting_calls(const fs::path& calls);

/// `queued`: there is no objection, and the run will take the answer when it is resumed.
RGC_ENUM(submission_state, accepted, objected, queued)

struct submission {
  submission_state state = submission_state::accepted;
  std::string objection;
};
RGC_FIELDS(submission, state, objection)

/// Hands in the call's answer.json. If the run is not going, `objection` judges in its place. After
/// an objection the call goes on waiting.
submission submit_answer(const waiting_call& call,
                         const std::function<std::optional<std::string>()>& objection);

} // namespace rgc
