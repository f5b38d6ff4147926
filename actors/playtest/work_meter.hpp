#pragma once

#include "messages/episode.hpp"

#include <chrono>
#include <mutex>

namespace rgc {

/// How far one part of the host's work is.
struct work_progress {
  std::string doing;
  int episodes_done = 0;
  /// Zero until something is played.
  int episodes = 0;
  double seconds = 0;
  double game_seconds = 0;
  /// At the pace so far.
  std::optional<double> seconds_left;
};
RGC_FIELDS(work_progress, doing, episodes_done, episodes, seconds, game_seconds, seconds_left)

/// Counts episodes as they are ordered and played. Any thread may call it.
class work_meter {
public:
  /// Starts from nothing.
  void begin(std::string doing, int expected_episodes = 0);
  /// Says how many episodes are still to be played, beyond those that have been ordered.
  void expect_more(int episodes);

  /// Takes a negative number for those that will not be played after all.
  void count_ordered(int episodes);
  void count_played(const episode& played);

  work_progress now() const;

private:
  mutable std::mutex mutex_;
  work_progress progress_;
  int ordered_ = 0;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

} // namespace rgc
