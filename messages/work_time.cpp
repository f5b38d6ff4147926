#include "messages/work_time.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace rgc {
namespace {

/// The steady clock leaves out a suspend, but not Ctrl-Z or a paused container or virtual machine.
/// Those show only as a gap between two readings, so a thread keeps the readings close together.
class awake_clock {
public:
  std::chrono::nanoseconds read() {
    const std::scoped_lock lock{mutex_};
    advance();
    return awake_;
  }

private:
  using steady = std::chrono::steady_clock;
  static constexpr steady::duration tick = std::chrono::milliseconds{250};
  static constexpr steady::duration longest_gap = std::chrono::seconds{1};

  void advance() {
    const auto now = steady::now();
    awake_ += std::min(now - last_, longest_gap);
    last_ = now;
  }

  std::mutex mutex_;
  steady::time_point last_ = steady::now();
  steady::duration awake_{};
  std::jthread ticker_{[this](const std::stop_token& stop) {
    std::condition_variable_any never_notified;
    std::unique_lock lock{mutex_};
    while (!never_notified.wait_for(lock, stop, tick, [&] { return stop.stop_requested(); }))
      advance();
  }};
};

} // namespace

std::chrono::nanoseconds time_awake() {
  static awake_clock clock;
  return clock.read();
}

} // namespace rgc
