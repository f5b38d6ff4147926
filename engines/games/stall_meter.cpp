#include "engines/games/stall_meter.hpp"

#include "engines/sandbox/process_table.hpp"

#include <unistd.h>

namespace rgc {

namespace {

/// Software rendering stands in for a graphics card, and a game is not to blame for its slowness.
/// It counts a little all the same, so that a shader which never ends is a hang.
double weight_of(const task_status& thread) {
  constexpr double weight_of_rendering = 1.0 / 24;
  // SwiftShader's workers, Mesa's, and Chromium's graphics threads.
  for (const auto* name : {"Thread<", "llvmpipe", "Chrome_InProcGp", "CrGpuMain", "VizCompositor"})
    if (thread.name.starts_with(name))
      return weight_of_rendering;
  return 1;
}

} // namespace

void stall_meter::sample() {
  bool working = false;
  for (const int process : family_of(root_process_)) {
    if (process == ::getpid())
      continue;
    for (const auto& thread : threads_of(process)) {
      const double first = first_cpu_seconds_.emplace(thread.id, thread.cpu_seconds).first->second;
      busy_seconds_ = std::max(busy_seconds_, (thread.cpu_seconds - first) * weight_of(thread));
      working |= thread.state == 'R' || thread.state == 'D' || thread.state == 'T';
    }
  }
  // Samples are counted, and the clock is not read, so that a suspended machine is not idle.
  idle_seconds_ = working ? 0 : idle_seconds_ + std::chrono::duration<double>{period}.count();
}

} // namespace rgc
