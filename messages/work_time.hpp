// The time that a run is charged for, which the wall clock cannot tell: it may be set, and it goes
// on while the machine sleeps.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

namespace rgc {

/// For how long this process has been running, since it first asked. It stands still while the
/// machine is suspended, and gains a second at most while the process is stopped or frozen.
std::chrono::nanoseconds time_awake();

/// When an event was journalled.
struct event_time {
  /// By the wall clock, since 1970.
  std::int64_t time_ms = 0;
  /// For how long its writer had been awake since it wrote the event before, or zero if another
  /// wrote that. Formats before 4 leave it out.
  std::optional<std::int64_t> worked_ms;
};

} // namespace rgc
