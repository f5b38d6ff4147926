#pragma once

#include "runtime/batch/batch_table.hpp"

namespace rgc {

/// Of a game whose `problem` is set. `owned` is whether a process works on its batch.
standing standing_without_run(const batch_game& game, bool owned);

/// Prints where a batch stands on standard output. `faults` says, by name, why this process could
/// not carry a run on.
void print_batch_status(const std::string& folder, bool as_json,
                        const std::map<std::string, std::string>& faults = {});

} // namespace rgc
