// The machine's processes and threads, as /proc shows them.
#pragma once

#include <vector>

namespace rgc {

struct task_status {
  int id = 0;
  /// Its first 15 letters.
  std::string name;
  /// As in proc(5): 'R' for running, 'Z' for one that has ended, and so on.
  char state = 0;
  int parent = 0;
  double cpu_seconds = 0;
};

std::vector<task_status> all_processes();

/// Empty if the process has gone.
std::vector<task_status> threads_of(int process);

/// A process, and then all that descend from it.
std::vector<int> family_of(int root);

/// What a shell makes of the result of `waitpid`: the exit status, or 128 + N after signal N.
int shell_status(int wait_status);

} // namespace rgc
