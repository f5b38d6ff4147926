#pragma once

#include "engines/sandbox/files.hpp"
#include "runtime/run_account.hpp"

namespace rgc {

struct found_runs {
  std::vector<fs::path> runs;
  /// Batches' games that have no run, by the folder that it would have.
  std::map<fs::path, standing> games_without_run;
};

/// Looks in `root` and three levels below it. Links are not followed, so nothing outside is found.
found_runs search_for_runs(const fs::path& root);

} // namespace rgc
