#include "engines/sandbox/guard.hpp"

#include "engines/sandbox/descriptor.hpp"
#include "engines/sandbox/process_table.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

namespace rgc {
namespace {

constexpr int cannot_start_status = 127;

void kill_direct_children() {
  for (const auto& each : all_processes())
    if (each.parent == ::getpid())
      ::kill(each.id, SIGKILL);
}

/// Orphans fall to this process as their subreaper, so each pass reaches the next generation.
void kill_descendants() {
  for (pid_t reaped = 0; (reaped = ::waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped == 0) {
      kill_direct_children();
      ::waitpid(-1, nullptr, 0);
    }
  }
}

[[noreturn]] void become(char** argv) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPIPE, SIG_DFL);
  ::execvp(argv[0], argv);
  fmt::print(stderr, "cannot start {}: {}\n", argv[0], std::strerror(errno));
  ::_exit(cannot_start_status);
}

} // namespace

int run_guard(char** argv) {
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  ::fcntl(guard_lifeline, F_SETFD, FD_CLOEXEC);
  const pid_t child = ::fork();
  if (child < 0)
    return cannot_start_status;
  if (child == 0)
    become(argv);
  // The child's pipes must close when it closes them, so the guard keeps no copy.
  ::close_range(0, guard_lifeline - 1, 0);
  const descriptor exit_signal{::syscall(SYS_pidfd_open, child, 0), "watching a child"};
  std::array watched{pollfd{exit_signal.number(), POLLIN, 0}, pollfd{guard_lifeline, POLLIN, 0}};
  while (::poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
  }
  ::kill(child, SIGKILL);
  int status = 0;
  ::waitpid(child, &status, 0);
  kill_descendants();
  return shell_status(status);
}

} // namespace rgc
