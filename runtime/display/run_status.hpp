// A run's account, for a terminal or for a program.
#pragma once

#include "runtime/run_account.hpp"

namespace rgc {

/// A sum with a part missing is not the cost, so it is given under another name.
json spending_json(const spending& spent);

json status_json(const std::string& folder, const run_story& story, const run_account& account);

/// Prints where a run stands on standard output, as `status` does and as `run` and `resume` end.
void print_status(const std::string& folder, const run_story& story, bool as_json);

} // namespace rgc
