#pragma once

#include "messages/goal.hpp"
#include "messages/report.hpp"

namespace rgc {

/// The paths into the observation that the tests read.
std::vector<std::string> paths_read_by(const std::vector<goal_test>& tests);

/// Whether the goal's result followed its situation, or nothing if the episode cannot tell.
/// `watched` names the values of the episode's samples.
std::optional<bool> evaluate_goal(const goal_test& test, const std::vector<std::string>& watched,
                                  const episode& played);

struct goal_miss {
  /// When the situation arose that had no result. Zero if none did.
  int frame = 0;
  /// What the test asked for, and the values that it found.
  std::string account;
};

/// Why an episode did not pass a test.
goal_miss explain_miss(const goal_test& test, const std::vector<std::string>& watched,
                       const episode& played);

goal_report report_goal(const goal_test& test, const std::vector<episode_summary>& episodes);

} // namespace rgc
