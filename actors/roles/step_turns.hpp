#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace rgc {

/// Lets a run's steps work one at a time. A step that was superseded is waited for, but not for
/// long, since it may have hung.
class step_turns {
public:
  class turn {
  public:
    /// Calls `take_over` first if the last step has not ended within `patience`. Throws
    /// `interrupted` on a stop.
    turn(step_turns& turns, std::chrono::milliseconds patience, const std::stop_token& stop,
         const std::function<void()>& take_over);
    turn(const turn&) = delete;
    turn& operator=(const turn&) = delete;
    ~turn();

  private:
    step_turns& turns_;
  };

  /// Whether every step has ended, or does so within `patience`.
  bool all_end_within(std::chrono::milliseconds patience);

private:
  std::mutex mutex_;
  std::condition_variable_any ended_;
  const turn* holder_ = nullptr;
  /// With those that were taken over.
  int under_way_ = 0;
};

/// How long a step that was told to stop may take to do so, before it counts as hung.
inline constexpr std::chrono::milliseconds stopping_time = std::chrono::seconds{10};

} // namespace rgc
