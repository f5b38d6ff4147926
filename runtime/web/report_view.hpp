#pragma once

#include "messages/report.hpp"

namespace rgc {

/// A report for a page: each persona and each target also has its figures as `text`.
json report_view(const play_report& report);

} // namespace rgc
