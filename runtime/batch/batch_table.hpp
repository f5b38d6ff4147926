#pragma once

#include "runtime/batch/batch_folder.hpp"
#include "runtime/run_account.hpp"

namespace rgc {

/// One run of a batch, in brief.
struct batch_row {
  std::string name;
  standing now;
  int rounds_done = 0;
  std::optional<int> rounds;
  /// Those that were undone do not count.
  int promoted = 0;
  spending spent;
};

batch_row row_of(const std::string& name, const run_state& state, bool owned);

/// Of a game that has no run, or whose run cannot be carried on.
batch_row failed_row(const std::string& name, const std::string& problem);

spending total_of(const std::vector<batch_row>& rows);

/// Such as "3 running, 1 done; $1.20 of $20.00".
std::string batch_summary(const std::vector<batch_row>& rows, const shared_caps& budget);

/// If there are more than `most` rows, those that have ended give way first.
std::string batch_table(std::vector<batch_row> rows, std::size_t most);

} // namespace rgc
