#pragma once

#include <chrono>
#include <map>

namespace rgc {

/// Tells a silent program that spins or sleeps from one that a busy machine is holding up. It reads
/// the threads of a process and of its descendants, and leaves out this process's own.
class stall_meter {
public:
  /// How long to wait between two calls of `sample`.
  static constexpr std::chrono::milliseconds period{100};

  explicit stall_meter(int root_process) : root_process_(root_process) {}

  void sample();

  /// The most CPU time that any one thread has used since the first sample. That of software
  /// rendering counts for far less.
  double busy_seconds() const { return busy_seconds_; }

  /// For how long no thread has been found running, or waiting for a processor or a disk.
  double idle_seconds() const { return idle_seconds_; }

private:
  int root_process_;
  /// By thread.
  std::map<int, double> first_cpu_seconds_;
  double busy_seconds_ = 0;
  double idle_seconds_ = 0;
};

} // namespace rgc
