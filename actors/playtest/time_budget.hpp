#pragma once

#include "actors/playtest/playtest_plan.hpp"

#include <atomic>

namespace rgc {

/// How long this many workers take over jobs like these, with nothing else to do. Waiting for a
/// worker does not count, so a run that shares the machine plays as much as one that has it alone.
double seconds_to_play(const std::vector<std::vector<episode>>& jobs, int workers);

/// The time that some play may take.
class time_budget {
public:
  time_budget(double seconds, int workers) : limit_(seconds), workers_(workers) {}

  /// Plays as `play` does, at this budget's cost. Both must outlive the result.
  play_function charging(const play_function& play);

  double limit() const { return limit_; }
  double spent() const { return spent_; }
  double left() const { return limit_ - spent_; }
  int workers() const { return workers_; }

private:
  double limit_;
  int workers_;
  std::atomic<double> spent_ = 0;
};

} // namespace rgc
