#pragma once

#include "actors/rules/run_state.hpp"
#include "runtime/progress_file.hpp"
#include "store/journal.hpp"

namespace rgc {

struct standing {
  /// "running", "waiting", "stopped", "done" or "failed".
  std::string state;
  std::string reason;
  /// Of a stage in which the host plays.
  std::optional<work_progress> progress;
};

standing standing_of(const run_state& state, bool owned);

/// The same, with how far its stage is.
standing with_progress(standing now, const std::optional<work_progress>& progress);

/// With what a call that the budget cut short has used so far.
spending total_with_open_call(const run_state& state);

/// A sum with a part missing is not the cost, so it is given under another name.
json spending_json(const spending& spent);
std::string cost_text(const spending& spent);

json status_json(const std::string& folder, const journal& log, const run_state& state,
                 const standing& now);

/// Prints where a run stands on standard output, as `status` does and as `run` and `resume` end.
/// A state that is short of the journal's head is shown as a past one.
void print_status(const std::string& folder, const journal& log, const run_state& state,
                  bool as_json);

} // namespace rgc
