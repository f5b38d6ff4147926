#pragma once

#include <atomic>
#include <chrono>

namespace rgc {

/// Knows whether any page follows the dashboard. Safe to share between threads.
class open_pages {
public:
  /// A page asks what is new, as each does every second.
  void note_poll() { last_poll_ = clock::now(); }
  /// A page asks for anything else.
  void note_request() { last_request_ = clock::now(); }

  /// Returns once the pages have had time to show what is so now: at once if none is open, and
  /// within seconds in any case.
  void wait_until_up_to_date() const;

private:
  using clock = std::chrono::steady_clock;

  std::atomic<clock::time_point> last_poll_{clock::time_point::min()};
  std::atomic<clock::time_point> last_request_{clock::time_point::min()};
};

} // namespace rgc
