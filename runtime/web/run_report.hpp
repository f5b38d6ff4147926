// A run's pages, as one file.
#pragma once

#include "runtime/run_story.hpp"

namespace rgc {

struct run_report_file {
  std::string html;
  /// How many rounds, the oldest, have no pictures or no diff, so that the file stays small.
  int rounds_without_pictures = 0;
  int rounds_without_diffs = 0;
};

run_report_file run_report_page(const run_story& story, const std::string& name);

} // namespace rgc
