#include "engines/games/stall_meter.hpp"

#include "engines/sandbox/process_table.hpp"

#include <unistd.h>

namespace rgc {

void stall_meter::sample() {
  bool working = false;
  for (const int process : family_of(root_process_)) {
    if (process == ::getpid())
      continue;
    for (const auto& thread : threads_of(process)) {
      const double first = first_cpu_seconds_.emplace(thread.id, thread.cpu_seconds).first->second;
      busy_seconds_ = std::max(busy_seconds_, thread.cpu_seconds - first);
      working |= thread.state == 'R' || thread.state == 'D' || thread.state == 'T';
    }
  }
  // Samples are counted, and the clock is not read, so that a suspended machine is not idle.
  idle_seconds_ = working ? 0 : idle_seconds_ + std::chrono::duration<double>{period}.count();
}

} // namespace rgc
