// Reports of play, as text for people.
#pragma once

#include "messages/report.hpp"

namespace rgc {

/// Such as "62% (52–71%)".
std::string win_rate_text(const play_statistics& statistics);

/// Each persona's win rate, on one line.
std::string win_rates_text(const play_report& report);

std::string targets_table(const play_report& report);
/// Such as "in 3 episodes, such as --seed 7 --persona casual". It names a seed only if that leads
/// to the finding, which the explorer's does not outside its own run.
std::string occurrence_text(const finding& found, bool by_explorer);
std::string finding_text(const finding& found, bool by_explorer = false);
std::string findings_text(const play_report& report);

/// All of a report but its findings.
std::string statistics_text(const play_report& report);

} // namespace rgc
